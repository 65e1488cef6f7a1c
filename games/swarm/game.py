from math import cos, radians, sin

from ecsgame import Position, Rotation, Sprite, Velocity, World, component, system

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
        rotation.angle = 24 * seconds + 0.6 * seconds**1.5 + 30 * sin(0.35 * seconds)
        for arm in range(hive.arms):
            side = "fire" if arm % 2 else "ice"
            for shot in range(density):
                across = sin(GOLDEN_ANGLE * (world.tick * density + shot))
                angle = radians(rotation.angle + (arm + 0.33 * across) * 360 / hive.arms)
                velocity = Velocity(hive.speed * cos(angle), hive.speed * sin(angle))
                tint = TINTS[side][round(2 + 2 * across)]
                sprite = Sprite("orb.png", tint=tint, scale=0.45 + 0.4 * across**8)
                world.spawn_prefab(side, velocity, sprite, at=(position.x, position.y))
