"""Entities that move and bounce off the edges.

esper runs twice: with a processor for each job, as we have, and with both jobs tuned into one loop.
"""

from collections.abc import Callable
from functools import partial

from benchmarks.flights import HEIGHT, WIDTH, PlainPosition, PlainVelocity, check_flights, flights
from benchmarks.scene import TICK, Peer, Scene, Trial

Pairs = list[tuple[int, tuple[PlainPosition, PlainVelocity]]]


def ours(count: int) -> Trial:
    from ecsgame import Bounds, Position, Velocity, World

    world = World(size=(WIDTH, HEIGHT))
    for x, y, across, down in flights(count):
        world.spawn(Position(x, y), Velocity(across, down), Bounds("bounce"))

    def check(ticks: int) -> None:
        check_flights(((it.x, it.y) for _, (it,) in world.query(Position)), count, ticks)

    return Trial(world.step, check)


def move(pairs: Pairs, dt: float) -> None:
    for _, (position, velocity) in pairs:
        position.x += velocity.x * dt
        position.y += velocity.y * dt


def bounce(pairs: Pairs, dt: float) -> None:
    for _, (position, velocity) in pairs:
        if not 0 < position.x < WIDTH:
            position.x, velocity.x = min(max(position.x, 0), WIDTH), -velocity.x
        if not 0 < position.y < HEIGHT:
            position.y, velocity.y = min(max(position.y, 0), HEIGHT), -velocity.y


def move_and_bounce(pairs: Pairs, dt: float) -> None:
    width, height = float(WIDTH), float(HEIGHT)
    for _, (position, velocity) in pairs:
        x = position.x + velocity.x * dt
        y = position.y + velocity.y * dt
        if x <= 0.0 or x >= width:
            x, velocity.x = min(max(x, 0.0), width), -velocity.x
        if y <= 0.0 or y >= height:
            y, velocity.y = min(max(y, 0.0), height), -velocity.y
        position.x = x
        position.y = y


def start_esper(*loops: Callable[[Pairs, float], None]) -> None:
    """Switches to an empty esper world that has a processor for each of `loops`."""
    import esper

    class Loop(esper.Processor):
        def __init__(self, loop: Callable[[Pairs, float], None]) -> None:
            self.loop = loop

        def process(self, dt: float) -> None:
            self.loop(esper.get_components(PlainPosition, PlainVelocity), dt)

    esper.switch_world(str(len(esper.list_worlds())))
    for loop in loops:
        esper.add_processor(Loop(loop))


def with_esper(loops: list[Callable[[Pairs, float], None]], count: int) -> Trial:
    import esper

    start_esper(*loops)
    for x, y, across, down in flights(count):
        esper.create_entity(PlainPosition(x, y), PlainVelocity(across, down))

    def check(ticks: int) -> None:
        check_flights(((it.x, it.y) for _, it in sorted(esper.get_component(PlainPosition))), count, ticks)

    return Trial(lambda: esper.process(TICK), check)


SCENE = Scene(
    "100,000 entities move and bounce",
    ours,
    100_000,
    [
        Peer("esper", partial(with_esper, [move, bounce]), 25),
        Peer("esper, one loop", partial(with_esper, [move_and_bounce]), 45),
    ],
    scaling=10_000,
)
