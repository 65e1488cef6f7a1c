"""A packed crowd presses in on a hero, among rocks, and keeps from standing on itself.

Our whole tick is timed, with paths and contacts. pymunk is steered between ticks, so only its step is.
"""

from collections.abc import Iterable, Iterator
from math import cos, dist, sin, sqrt

from benchmarks.pymunk_crowd import closing_in
from benchmarks.scene import Peer, Scene, Trial, require

RADIUS, ROCK_RADIUS, SPEED = 8, 30, 60
# Radians. It packs a spiral evenly.
GOLDEN_ANGLE = 2.399963229728653
Place = tuple[float, float]


def spiral(count: int, spacing: float) -> Iterator[Place]:
    for index in range(1, count + 1):
        yield (
            spacing * sqrt(index) * cos(index * GOLDEN_ANGLE),
            spacing * sqrt(index) * sin(index * GOLDEN_ANGLE),
        )


def rocks(count: int) -> list[Place]:
    return list(spiral(count // 250, 170))


def starts(count: int) -> list[Place]:
    stones = rocks(count)
    places = spiral(2 * count, 1.3 * RADIUS)
    return [it for it in places if all(dist(it, rock) > RADIUS + ROCK_RADIUS for rock in stones)][:count]


def check_crowd(places: Iterable[Place], count: int, may_sink: bool = False) -> str:
    places = list(places)
    require(len(places) == count, f"{len(places)} of {count} are left")
    closed_in = (
        sum(dist(it, (0, 0)) for it in starts(count)) - sum(dist(it, (0, 0)) for it in places)
    ) / count
    require(closed_in > 5, "the crowd has not closed in")
    in_rocks = [it for it in places for rock in rocks(count) if dist(it, rock) < ROCK_RADIUS]
    require(may_sink or not in_rocks, f"{len(in_rocks)} are inside rocks")
    gaps = sorted(
        min(dist(it, other) for other in places if other is not it) for it in places[:: count // 100]
    )
    return (
        f"neighbours are {gaps[len(gaps) // 2]:.1f} px apart, of {2 * RADIUS}; {len(in_rocks)} are in rocks"
    )


def ours(count: int) -> Trial:
    from ecsgame import Chase, Circle, Collider, Health, Position, Tags, Velocity, World

    world = World()
    touches: list[int] = []
    world.spawn(Position(), Velocity(), Collider(Circle(RADIUS), sensor=True), Tags("hero"))
    for x, y in rocks(count):
        world.spawn(Position(x, y), Collider(Circle(ROCK_RADIUS)))
    for x, y in starts(count):
        chase = Chase("hero", speed=SPEED, separation=2 * RADIUS, pathfind=True)
        world.spawn(Position(x, y), chase, Collider(Circle(RADIUS), sensor=True), Health(3), Tags("enemy"))
    world.on_contact(begin=lambda contact: touches.append(contact.a), between=("enemy", "hero"))

    def check(ticks: int) -> str:
        require(bool(touches), "nothing has touched the hero")
        return check_crowd(((it.x, it.y) for _, (it, _) in world.query(Position, Chase)), count)

    return Trial(world.step, check)


def with_pymunk(count: int) -> Trial:
    obstacles = [(rock, ROCK_RADIUS) for rock in rocks(count)]
    return closing_in(
        list(starts(count)), RADIUS, SPEED, obstacles, lambda at: check_crowd(at, count, may_sink=True)
    )


SCENE = Scene(
    "5,000 chasers keep apart and find their way",
    ours,
    5000,
    [Peer("pymunk, its step alone", with_pymunk, 2)],
    small=250,
    warm_up=60,
    ticks=120,
)
