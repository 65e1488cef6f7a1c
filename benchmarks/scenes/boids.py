"""A flock. Each boid steers toward its neighbours' middle and speed, and away from the nearest of them.

The box grows with the flock, so that a boid starts with about 20 neighbours at any size.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import pi, sqrt
from random import Random

from benchmarks.scene import TICK, Peer, Scene, Trial, require

SIGHT, ROOM = 35.0, 12.0
NEIGHBOURS = 20
COHESION, ALIGNMENT, SEPARATION = 0.5, 0.5, 20.0

# x, y, and the speed along each.
Boid = list[float]


def side_for(count: int) -> float:
    return sqrt(count * pi * SIGHT**2 / NEIGHBOURS)


def hatch(count: int) -> list[Boid]:
    uniform, side = Random(0).uniform, side_for(count)
    return [[uniform(0, side), uniform(0, side), uniform(-99, 99), uniform(-99, 99)] for _ in range(count)]


def steered(boid: Boid, others: list[Boid]) -> tuple[float, float]:
    x, y, speed_x, speed_y = boid
    pull_x = pull_y = push_x = push_y = 0.0
    seen = 0
    for other in others:
        across, down = other[0] - x, other[1] - y
        square = across * across + down * down
        if square <= SIGHT * SIGHT and other is not boid:
            seen += 1
            pull_x += COHESION * across + ALIGNMENT * (other[2] - speed_x)
            pull_y += COHESION * down + ALIGNMENT * (other[3] - speed_y)
            if square < ROOM * ROOM:
                push_x += across
                push_y += down
    seen = seen or 1
    return (
        speed_x + (pull_x / seen - SEPARATION * push_x) * TICK,
        speed_y + (pull_y / seen - SEPARATION * push_y) * TICK,
    )


def moved(boid: Boid, speeds: tuple[float, float], side: float) -> Boid:
    return [(boid[0] + speeds[0] * TICK) % side, (boid[1] + speeds[1] * TICK) % side, *speeds]


def check_tick(before: list[Boid], after: list[Boid]) -> None:
    """A flock is chaotic, so only the last tick is checked, against comparing a boid with every other."""
    require(len(before) == len(after), "some are missing")
    for boid, got in list(zip(before, after, strict=True))[:: len(before) // 40 + 1]:
        right = moved(boid, steered(boid, before), side_for(len(before)))
        require(all(abs(a - b) < 1e-6 for a, b in zip(got, right, strict=True)), f"one is {got}, not {right}")


def ours(count: int) -> Trial:
    import numpy as np

    from ecsgame import Bounds, Position, Velocity, World, neighbors

    def steer(world: World, dt: float) -> None:
        with world.arrays(Position, Velocity) as (_, (position, velocity)):
            i, j = neighbors(position, SIGHT)
            seen = np.maximum(np.bincount(i, minlength=count), 1)
            across, down = position.x[j] - position.x[i], position.y[j] - position.y[i]
            near = np.flatnonzero(across * across + down * down < ROOM * ROOM)
            for speed, apart in ((velocity.x, across), (velocity.y, down)):
                pull = np.bincount(i, COHESION * apart + ALIGNMENT * (speed[j] - speed[i]), count)
                push = np.bincount(i[near], apart[near], count)
                speed += (pull / seen - SEPARATION * push) * dt

    def flock() -> list[Boid]:
        return [[*position, *velocity] for _, (position, velocity) in world.query(Position, Velocity)]

    def prepare(ticks: int) -> None:
        before[:] = flock()

    world, before = World(size=(side_for(count), side_for(count))), list[Boid]()
    fields = ("Position.x", "Position.y", "Velocity.x", "Velocity.y")
    each = dict(zip(fields, np.transpose(hatch(count)), strict=True))
    world.spawn_many(count, Position(), Velocity(), Bounds("wrap"), each=each)
    world.add_system(steer)
    return Trial(world.step, lambda ticks: check_tick(before, flock()), prepare)


def with_a_grid(count: int) -> Trial:
    flock, before, side = hatch(count), list[Boid](), side_for(count)

    def next_flock() -> Iterator[tuple[int, Boid]]:
        cells = defaultdict(list)
        for index, boid in enumerate(before):
            cells[int(boid[0] // SIGHT), int(boid[1] // SIGHT)].append(index)
        for (column, row), members in cells.items():
            around = [(column + across, row + down) for across in (-1, 0, 1) for down in (-1, 0, 1)]
            others = [before[index] for cell in around for index in cells.get(cell, ())]
            for index in members:
                yield index, moved(before[index], steered(before[index], others), side)

    def tick() -> None:
        before[:] = flock
        for index, boid in next_flock():
            flock[index] = boid

    return Trial(tick, lambda ticks: check_tick(before, flock))


SCENE = Scene(
    "5,000 boids, with `neighbors`",
    ours,
    5000,
    [Peer("a Python grid", with_a_grid, 10)],
    ticks=100,
    scaling=500,
)
