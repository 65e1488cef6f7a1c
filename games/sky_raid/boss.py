"""The boss: it sweeps from side to side, and changes its pattern as it weakens."""

from collections.abc import Iterator
from math import degrees, radians

from ecsgame import Health, Position, Velocity, World, component, system
from ecsgame.maths import atan2, cos, sin

ARRIVAL = 150  # Ticks that it takes to fly in, before it opens fire.
CRUISING_HEIGHT = 170
DOWN = 90

# The direction of each shot, in degrees clockwise from the right, and its pixels a second.
Volley = Iterator[tuple[float, float]]


@component
class Boss:
    """`age` counts its ticks."""

    age: int = 0


def fans(age: int, aim: float) -> Volley:
    if age % 70 in (0, 8, 16):
        yield from ((aim + 17 * step, 220) for step in range(-3, 4))


def spirals(age: int, aim: float) -> Volley:
    if age % 6 == 0:
        yield from ((age * 2.1 + arm, 170) for arm in range(0, 360, 90))


def rings(age: int, aim: float) -> Volley:
    if age % 50 == 0:
        yield from ((age + step, 150) for step in range(0, 360, 15))
    if age % 100 in (20, 26, 32):
        yield aim, 330


PATTERNS = (rings, spirals, fans)  # From the last third of its health to the first.


@system(scenes=["raid"])
def fight(world: World, dt: float) -> None:
    for _, (boss, position, health) in world.query(Boss, Position, Health):
        boss.age += 1
        position.y += (CRUISING_HEIGHT - position.y) * 1.5 * dt
        if boss.age < ARRIVAL:
            continue
        position.x = world.size[0] / 2 + 150 * sin((boss.age - ARRIVAL) * dt * 0.7)
        third = min(2, int(3 * health.points / (health.maximum or 1)))
        for direction, speed in PATTERNS[third](boss.age, aim_from(world, position)):
            velocity = Velocity(speed * cos(radians(direction)), speed * sin(radians(direction)))
            world.spawn_prefab("shot", velocity, at=(position.x, position.y))


def aim_from(world: World, position: Position) -> float:
    for player in world.tagged("player"):
        target = world.get(player, Position)
        return degrees(atan2(target.y - position.y, target.x - position.x))
    return DOWN
