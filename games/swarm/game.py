import numpy as np

from ecsgame import Position, Rotation, Sprite, Velocity, World, component, system
from ecsgame.maths import cos, pow, sin

# Radians. Steps of this size spread evenly across an arm, like a sunflower's seeds.
GOLDEN_ANGLE = 2.39996

# From one edge of an arm to the other.
TINTS = {
    "ice": ["#3f62ff", "#3c96ff", "#45ccff", "#8ff0ff", "#e2fdff"],
    "fire": ["#d92f7a", "#ff4a5e", "#ff7a45", "#ffb347", "#ffeaa0"],
}


@component
class Hive:
    """Pours out `arms` spiral arms of bullets, ice and fire in turn, at `speed` pixels a second."""

    arms: int = 6
    speed: float = 60


@system
def pour(world: World, dt: float) -> None:
    seconds, density = world.tick * dt, world.vars["density"]
    for _, (hive, position, rotation) in world.query(Hive, Position, Rotation):
        # It spins ever faster, so the arms come ever closer together.
        rotation.angle = 24 * seconds + 0.6 * pow(seconds, 1.5) + 30 * sin(0.35 * seconds)
        across = np.array([sin(GOLDEN_ANGLE * (world.tick * density + it)) for it in range(density)])
        for first, side in enumerate(TINTS):
            # A row of shots for each arm of this side.
            arms = np.arange(first, hive.arms, 2)[:, None]
            angles = np.radians(rotation.angle + (arms + 0.33 * across) * 360 / hive.arms).ravel()
            each = {
                "Velocity.x": [hive.speed * cos(it) for it in angles],
                "Velocity.y": [hive.speed * sin(it) for it in angles],
                "Sprite.tint": [TINTS[side][round(2 + 2 * it)] for it in across] * len(arms),
                "Sprite.scale": [0.45 + 0.4 * pow(abs(it), 8) for it in across] * len(arms),
            }
            world.spawn_many(len(angles), position, Velocity(), Sprite("orb.png"), prefab=side, each=each)
