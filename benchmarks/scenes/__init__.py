"""Every scene, in the order of the report."""

from benchmarks.scenes import (
    balls,
    bullets,
    chasers,
    churn,
    direct_esper,
    first_frame,
    hitches,
    movers,
    prefabs,
    pyramid,
    python_loop,
    resting,
    sprites,
    tweens,
)

SCENES = {
    "movers": movers.SCENE,
    "churn": churn.SCENE,
    "hitches": hitches.SCENE,
    "python_loop": python_loop.SCENE,
    "balls": balls.SCENE,
    "pyramid": pyramid.SCENE,
    "bullets": bullets.SCENE,
    "sprites": sprites.UP_TO_DRAWING,
    "mixed_sprites": sprites.MIXED,
    "frame": sprites.WHOLE_FRAME,
    "first_frame": first_frame.SCENE,
    "sleepers": resting.SLEEPERS,
    "obstacles": resting.OBSTACLES,
    "prefabs": prefabs.FIXED,
    "random_prefabs": prefabs.RANDOM,
    "direct_esper": direct_esper.SCENE,
    "chasers": chasers.SCENE,
    "tweens": tweens.SCENE,
}
