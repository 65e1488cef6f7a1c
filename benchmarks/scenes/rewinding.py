"""What a snapshot of the pyramid costs, and going back to one, beside a tick of the same pyramid."""

from typing import Any

from benchmarks.scene import Peer, Scene, Trial, require
from benchmarks.scenes import pyramid

SETTLING_TICKS = 30


def taking(count: int) -> Trial:
    world = pyramid.world_of(count)
    world.step(SETTLING_TICKS)
    taken: list[Any] = []

    def take() -> None:
        taken[:] = [world.snapshot()]

    def check(ticks: int) -> None:
        require(len(taken) == 1, "no snapshot was taken")
        world.step(5)
        expected = world.digest()
        world.restore(taken[0])
        world.step(5)
        require(world.digest() == expected, "the restored pyramid went another way")

    return Trial(take, check)


def restoring(count: int) -> Trial:
    world = pyramid.world_of(count)
    world.step(SETTLING_TICKS)
    taken = world.snapshot()
    world.step(5)
    expected = world.digest()

    def check(ticks: int) -> None:
        world.step(5)
        require(world.digest() == expected, "the restored pyramid went another way")

    return Trial(lambda: world.restore(taken), check)


SNAPSHOT = Scene(
    "a snapshot of the pyramid", taking, pyramid.BOXES, [Peer("a tick", pyramid.ours, 0.5, None)]
)
RESTORE = Scene("restoring the pyramid", restoring, pyramid.BOXES, [Peer("a tick", pyramid.ours, 0.33, None)])
