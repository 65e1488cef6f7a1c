"""Spawning a game file's prefab of five components and a tag. Despawning them again is not timed."""

from functools import partial
from pathlib import Path

from benchmarks.scene import Scene, Trial, require


def ours(prefab: str, count: int) -> Trial:
    from ecsgame import Game, Velocity

    world = Game.load(Path(__file__).with_suffix(".toml")).world

    def clear(ticks: int) -> None:
        for entity in world.tagged(prefab):
            world.despawn(entity)
        world.step()

    def tick() -> None:
        for _ in range(count):
            world.spawn_prefab(prefab, at=(0, 300))

    def check(ticks: int) -> None:
        spawned = world.tagged(prefab)
        require(len(spawned) == count and spawned[-1] == count * ticks, "the wrong number were spawned")
        require(all(len(world.components(it)) == 6 for it in spawned), "one lacks a component")
        speeds = {-world.get(it, Velocity).y for it in spawned}
        require(100 <= min(speeds) <= max(speeds) <= 200, "one has the wrong speed")
        require(len(speeds) == (count if prefab == "spray" else 1), "an expression was not worked out")

    return Trial(tick, check, clear)


FIXED = Scene(
    "10,000 spawns of a prefab", partial(ours, "bullet"), 10_000, ticks=30, scaling=1000, rate="spawns"
)
RANDOM = Scene("the same, with two random fields", partial(ours, "spray"), 10_000, ticks=30, rate="spawns")
