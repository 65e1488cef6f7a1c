"""A snapshot of moving sprites, taken after each tick. Only the snapshot is timed."""

import copy
from dataclasses import dataclass
from typing import Any

from benchmarks.flights import HEIGHT, WIDTH, PlainPosition, PlainVelocity, check_flights, flights
from benchmarks.scene import Peer, Scene, Trial, require

TINTS = ("white", "gold", "tomato", "skyblue", "orchid")


@dataclass(slots=True)
class PlainSprite:
    image: str
    tint: str


def tints(count: int) -> list[str]:
    return [TINTS[int(x) % len(TINTS)] for x, *_ in flights(count)]


def ours(count: int) -> Trial:
    from ecsgame import Bounds, Position, Sprite, Velocity, World

    world, taken = World(size=(WIDTH, HEIGHT)), list[Any]()
    for (x, y, across, down), tint in zip(flights(count), tints(count), strict=True):
        world.spawn(Position(x, y), Velocity(across, down), Bounds("bounce"), Sprite("orb.png", tint=tint))

    def tick() -> None:
        taken[:] = [world.snapshot()]

    def check(ticks: int) -> None:
        require(bool(taken), "there is no snapshot")
        world.step()
        world.get(1, Sprite).tint = "black"
        world.restore(taken[0])
        check_flights(((it.x, it.y) for _, (it,) in world.query(Position)), count, ticks)
        require([it.tint for _, (it,) in world.query(Sprite)] == tints(count), "a tint is wrong")

    return Trial(tick, check, lambda ticks: world.step())


def with_deepcopy(count: int) -> Trial:
    """It copies fewer fields than we do."""
    entities = [
        (PlainPosition(x, y), PlainVelocity(across, down), PlainSprite("orb.png", tint))
        for (x, y, across, down), tint in zip(flights(count), tints(count), strict=True)
    ]
    taken = list[Any]()

    def tick() -> None:
        taken[:] = copy.deepcopy(entities)

    return Trial(tick, lambda ticks: require(taken == entities, "the copy differs"))


SCENE = Scene(
    "a snapshot of 50,000 moving sprites in five tints",
    ours,
    50_000,
    [Peer("copy.deepcopy", with_deepcopy, 20)],
    ticks=15,
    warm_up=1,
    scaling=5000,
)
