"""A user's own system, written in Python: as a loop, and with NumPy."""

from collections.abc import Callable, Iterable
from functools import partial
from math import isclose
from typing import Any

from benchmarks.flights import PlainPosition, PlainVelocity, flights
from benchmarks.scene import TICK, Peer, Scene, Trial, require


def attract(pairs: Iterable[tuple[int, tuple[Any, Any]]], dt: float) -> None:
    for _, (position, velocity) in pairs:
        velocity.x -= position.x * dt
        velocity.y -= position.y * dt


def check_speeds(velocities: list[Any], count: int, ticks: int) -> None:
    require(len(velocities) == count, f"{len(velocities)} of {count} are left")
    for (x, _, speed, _), velocity in list(zip(flights(count), velocities, strict=True))[:: count // 50]:
        right = speed - x * TICK * ticks
        require(isclose(velocity.x, right), f"one has a speed of {velocity.x}, not {right}")


def by_loop(world: Any) -> None:
    from ecsgame import Position, Velocity

    attract(world.query(Position, Velocity), TICK)


def by_arrays(world: Any) -> None:
    from ecsgame import Position, Velocity

    with world.arrays(Position, Velocity) as (_, (position, velocity)):
        velocity.x -= position.x * TICK
        velocity.y -= position.y * TICK


def ours(system: Callable[[Any], None], count: int) -> Trial:
    from ecsgame import Position, Velocity, World

    world = World()
    for x, y, across, down in flights(count):
        world.spawn(Position(x, y), Velocity(across, down))

    def check(ticks: int) -> None:
        check_speeds([it for _, (it,) in world.query(Velocity)], count, ticks)

    return Trial(lambda: system(world), check)


def with_esper(count: int) -> Trial:
    import esper

    esper.clear_database()
    for x, y, across, down in flights(count):
        esper.create_entity(PlainPosition(x, y), PlainVelocity(across, down))

    def check(ticks: int) -> None:
        check_speeds([it for _, it in sorted(esper.get_component(PlainVelocity))], count, ticks)

    return Trial(lambda: attract(esper.get_components(PlainPosition, PlainVelocity), TICK), check)


SCENE = Scene(
    "a Python loop over 100,000 positions and velocities",
    partial(ours, by_loop),
    100_000,
    [Peer("esper", with_esper, 0.7)],
    scaling=10_000,
)
ARRAYS = Scene(
    "the same work through `world.arrays`",
    partial(ours, by_arrays),
    100_000,
    [Peer("esper", with_esper, 15)],
    scaling=10_000,
)
