"""The movers again. Each tick, one in a thousand is despawned, picked at random, and as many are spawned."""

from collections.abc import Callable
from random import Random

from benchmarks.flights import (
    CHECKED,
    HEIGHT,
    WIDTH,
    PlainPosition,
    PlainVelocity,
    check_place,
    flights,
    place_after,
)
from benchmarks.scene import TICK, Peer, Scene, Trial, require
from benchmarks.scenes.movers import move_and_bounce, start_esper


class Turnover:
    """Picks who leaves and who comes between ticks, so that only the engine's share is timed."""

    def __init__(self, count: int, spawn: Callable[[float, float, float, float], int]) -> None:
        self.spawn = spawn
        self.living = [spawn(*flight) for flight in flights(count)]
        self.each_tick = max(1, count // 1000)
        self.random = Random(0)

    def prepare(self, ticks: int) -> None:
        self.slots = self.random.sample(range(len(self.living)), self.each_tick)
        self.leaving = [self.living[slot] for slot in self.slots]
        self.coming = list(flights(self.each_tick, seed=ticks + 1))

    def replace(self, despawn: Callable[[int], None]) -> None:
        for entity in self.leaving:
            despawn(entity)
        for slot, flight in zip(self.slots, self.coming, strict=True):
            self.living[slot] = self.spawn(*flight)

    def check(self, places: dict[int, tuple[float, float]], ticks: int) -> None:
        require(sorted(places) == sorted(self.living), "the wrong entities are alive")
        count = len(self.living)
        require(max(places) == count + ticks * self.each_tick, "the wrong number were spawned")
        first = list(flights(count))
        for entity in self.living[:: max(1, count // CHECKED)]:
            if entity <= count:
                born, flight = 0, first[entity - 1]
            else:
                born, index = divmod(entity - count - 1, self.each_tick)
                flight = list(flights(self.each_tick, seed=born + 1))[index]
            check_place(places[entity], place_after(flight, ticks - born))


def ours(count: int) -> Trial:
    from ecsgame import Bounds, Position, Velocity, World

    world = World(size=(WIDTH, HEIGHT))
    turnover = Turnover(
        count,
        lambda x, y, across, down: world.spawn(Position(x, y), Velocity(across, down), Bounds("bounce")),
    )

    def tick() -> None:
        turnover.replace(world.despawn)
        world.step()

    def check(ticks: int) -> None:
        turnover.check({entity: (it.x, it.y) for entity, (it,) in world.query(Position)}, ticks)

    return Trial(tick, check, turnover.prepare)


def with_esper(count: int) -> Trial:
    import esper

    start_esper(move_and_bounce)
    turnover = Turnover(
        count,
        lambda x, y, across, down: esper.create_entity(PlainPosition(x, y), PlainVelocity(across, down)),
    )

    def tick() -> None:
        turnover.replace(esper.delete_entity)
        esper.process(TICK)

    def check(ticks: int) -> None:
        turnover.check({entity: (it.x, it.y) for entity, it in esper.get_component(PlainPosition)}, ticks)

    return Trial(tick, check, turnover.prepare)


SCENE = Scene(
    "the same, with 100 spawns and 100 despawns a tick",
    ours,
    100_000,
    [Peer("esper", with_esper, 150)],
    scaling=10_000,
)
