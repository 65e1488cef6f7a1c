"""Chasers close in on a hero who walks in a circle."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import cos, sin, sqrt, tau
from random import Random

from benchmarks.flights import CHECKED, PlainPosition, PlainVelocity, check_place
from benchmarks.scene import TICK, Peer, Scene, Trial, require

# Pixels a second.
SPEED = 60.0
Place = tuple[float, float]


@dataclass(slots=True)
class PlainChase:
    speed: float


def hero_at(ticks: int) -> Place:
    return 200 * cos(ticks / 100), 200 * sin(ticks / 100)


def starts(count: int) -> Iterator[Place]:
    uniform = Random(0).uniform
    for _ in range(count):
        angle, radius = uniform(0, tau), uniform(600, 1500)
        yield radius * cos(angle), radius * sin(angle)


def check_chasers(places: Iterable[Place], count: int, ticks: int) -> None:
    places = list(places)
    require(len(places) == count, f"{len(places)} of {count} are left")
    for (x, y), place in list(zip(starts(count), places, strict=True))[:: max(1, count // CHECKED)]:
        for tick in range(ticks):
            hero_x, hero_y = hero_at(tick)
            gap = sqrt((hero_x - x) ** 2 + (hero_y - y) ** 2)
            share = min(1.0, SPEED * TICK / gap) if gap else 0.0
            x, y = x + (hero_x - x) * share, y + (hero_y - y) * share
        check_place(place, (x, y))


def ours(count: int) -> Trial:
    from ecsgame import Chase, Position, Tags, World

    world, hero = World(), Position()
    world.spawn(hero, Tags("hero"))
    for x, y in starts(count):
        world.spawn(Position(x, y), Chase("hero", speed=SPEED))

    def prepare(ticks: int) -> None:
        hero.x, hero.y = hero_at(ticks)

    def check(ticks: int) -> None:
        check_chasers(((it.x, it.y) for _, (it, _) in world.query(Position, Chase)), count, ticks)

    return Trial(world.step, check, prepare)


def with_esper(count: int) -> Trial:
    import esper

    hero = PlainPosition(0, 0)

    class Chasing(esper.Processor):
        def process(self, dt: float) -> None:
            hero_x, hero_y = hero.x, hero.y
            for _, (position, velocity, chase) in esper.get_components(
                PlainPosition, PlainVelocity, PlainChase
            ):
                x, y = hero_x - position.x, hero_y - position.y
                gap = sqrt(x * x + y * y)
                share = min(chase.speed / gap, 1 / dt) if gap else 0.0
                velocity.x, velocity.y = x * share, y * share
                position.x += velocity.x * dt
                position.y += velocity.y * dt

    esper.switch_world(str(len(esper.list_worlds())))
    esper.add_processor(Chasing())
    for x, y in starts(count):
        esper.create_entity(PlainPosition(x, y), PlainVelocity(0, 0), PlainChase(SPEED))

    def prepare(ticks: int) -> None:
        hero.x, hero.y = hero_at(ticks)

    def check(ticks: int) -> None:
        check_chasers(((it.x, it.y) for _, it in sorted(esper.get_component(PlainPosition))), count, ticks)

    return Trial(lambda: esper.process(TICK), check, prepare)


SCENE = Scene("5,000 chasers", ours, 5000, [Peer("esper, one loop", with_esper, 4)], scaling=50_000)
