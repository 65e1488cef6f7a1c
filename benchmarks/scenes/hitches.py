"""A spawner replaces every entity three times over, so that tables are compacted and dictionaries rebuilt.

Each entity has a tag and a component written in Python, which give the garbage collector work.
"""

import gc
from dataclasses import dataclass
from itertools import count as count_from
from time import perf_counter

from benchmarks.flights import HEIGHT, WIDTH
from benchmarks.scene import TICK, Scene, Trial, require

LIFE = 1000


@dataclass
class Score:
    points: int


def ours(count: int) -> Trial:
    from ecsgame import Bounds, Lifetime, Position, Spawner, Tags, Velocity, World

    world, points, tags = World(size=(WIDTH, HEIGHT)), count_from(), Tags("spark")
    life = min(LIFE, count)
    seconds = life * TICK

    def spark() -> list[object]:
        return [Velocity(200, 0), Bounds("bounce"), Lifetime(seconds), tags, Score(next(points))]

    world.spawn(Position(WIDTH / 2, HEIGHT / 2), Spawner(spark, "1 tick", burst=count // life, spread=360))
    world.step(life)
    collections: list[float] = []

    def tick() -> None:
        gc.callbacks.append(lambda phase, _: collections.append(perf_counter()))
        world.step()
        gc.callbacks.pop()

    def check(ticks: int) -> str:
        scores = [it.points for _, (it,) in world.query(Score)]
        first = ticks * (count // life)
        require(scores == list(range(first, first + count)), "the wrong entities are alive")
        pauses = [end - start for start, end in zip(collections[::2], collections[1::2], strict=True)]
        return f"{len(pauses)} garbage collections, at most {max(pauses, default=0) * 1000:.1f} ms"

    return Trial(tick, check)


SCENE = Scene("100,000 with lifetimes, 100 spawned a tick", ours, 100_000, ticks=3000, most_hitch=3)
