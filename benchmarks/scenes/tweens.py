"""Entities that bob for ever, each on an eased tween of its own length."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import cos, pi

from benchmarks.flights import PlainPosition, check_place
from benchmarks.scene import TICK, Peer, Scene, Trial, require

RISE = 40.0


@dataclass(slots=True)
class PlainTween:
    field: str
    origin: float
    goal: float
    seconds: float
    elapsed: float = 0.0


def seconds_of(index: int) -> float:
    return (70 + index % 97) / 100


def check_heights(places: Iterable[tuple[float, float]], count: int, ticks: int) -> None:
    places = list(places)
    require(len(places) == count, f"{len(places)} of {count} are left")
    for index, place in enumerate(places):
        check_place(place, (index, RISE * (1 - cos(pi * ticks * TICK / seconds_of(index))) / 2))


def in_out_sine(time: float) -> float:
    return (1 - cos(pi * time)) / 2


def ours(count: int) -> Trial:
    from ecsgame import Position, Tween, World

    world = World()
    for index in range(count):
        bob = Tween(
            "Position.y", to=RISE, duration=seconds_of(index), ease="in_out_sine", yoyo=True, repeat=True
        )
        world.spawn(Position(index, 0), bob)

    def check(ticks: int) -> None:
        check_heights(((it.x, it.y) for _, (it,) in world.query(Position)), count, ticks)

    return Trial(world.step, check)


def with_esper(count: int) -> Trial:
    import esper

    class Tweening(esper.Processor):
        def process(self, dt: float) -> None:
            for _, (position, tween) in esper.get_components(PlainPosition, PlainTween):
                tween.elapsed += dt
                time = tween.elapsed / tween.seconds % 2
                share = in_out_sine(2 - time if time > 1 else time)
                setattr(position, tween.field, tween.origin + (tween.goal - tween.origin) * share)

    esper.switch_world(str(len(esper.list_worlds())))
    esper.add_processor(Tweening())
    for index in range(count):
        esper.create_entity(PlainPosition(index, 0), PlainTween("y", 0.0, RISE, seconds_of(index)))

    def check(ticks: int) -> None:
        check_heights(((it.x, it.y) for _, it in sorted(esper.get_component(PlainPosition))), count, ticks)

    return Trial(lambda: esper.process(TICK), check)


SCENE = Scene("5,000 tweens", ours, 5000, [Peer("esper, one loop", with_esper, 1)], scaling=50_000)
