"""A user's own system, written in Python. Ours is timed as a whole tick, so it also pays for moving them."""

from collections.abc import Iterable
from math import isclose
from typing import Any

from benchmarks.flights import PlainPosition, PlainVelocity, flights
from benchmarks.scene import TICK, Peer, Scene, Trial, require


def attract(pairs: Iterable[tuple[int, tuple[Any, Any]]], dt: float) -> None:
    for _, (position, velocity) in pairs:
        velocity.x -= position.x * dt
        velocity.y -= position.y * dt


def check_speeds(velocities: list[Any], count: int, ticks: int, moving: bool) -> None:
    require(len(velocities) == count, f"{len(velocities)} of {count} are left")
    for (x, _, speed, _), velocity in list(zip(flights(count), velocities, strict=True))[:: count // 50]:
        for _ in range(ticks):
            speed -= x * TICK
            x += speed * TICK * moving
        require(isclose(velocity.x, speed), f"one has a speed of {velocity.x}, not {speed}")


def ours(count: int) -> Trial:
    from ecsgame import Position, Velocity, World

    world = World()
    world.add_system(lambda world, dt: attract(world.query(Position, Velocity), dt))
    for x, y, across, down in flights(count):
        world.spawn(Position(x, y), Velocity(across, down))

    def check(ticks: int) -> None:
        check_speeds([it for _, (it,) in world.query(Velocity)], count, ticks, moving=True)

    return Trial(world.step, check)


def with_esper(count: int) -> Trial:
    import esper

    esper.clear_database()
    for x, y, across, down in flights(count):
        esper.create_entity(PlainPosition(x, y), PlainVelocity(across, down))

    def check(ticks: int) -> None:
        check_speeds([it for _, it in sorted(esper.get_component(PlainVelocity))], count, ticks, moving=False)

    return Trial(lambda: attract(esper.get_components(PlainPosition, PlainVelocity), TICK), check)


SCENE = Scene(
    "a Python loop over 100,000 positions and velocities",
    ours,
    100_000,
    [Peer("esper", with_esper, 0.75)],
    scaling=10_000,
)
