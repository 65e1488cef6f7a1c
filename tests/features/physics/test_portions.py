"""Solving heaps one after another gives what solving them together does."""

from random import Random

import pytest

from ecsgame import Box, Circle, World
from ecsgame.features.physics import portions
from tests.features.physics.scenes import body, floor, obstacle


def digests_of_heaps(seed):
    """Four heaps that grow in turns. Two ride one lift, and the other two fall into each other."""
    world, random = World(gravity=(0, 600)), Random(seed)
    floor(world, friction=0.6)
    obstacle(world, Box(300, 10), (400, -5), velocity=(5, -10), friction=0.6)
    for row in range(4):
        for x in (0, 22, 320, 480):
            shape = random.choice([Box(16, 16), Box(20, 10), Circle(8)])
            body(world, shape, (x + random.uniform(-4, 4), -20 - 17 * row), friction=0.6)
    digests = []
    for _ in range(4):
        world.step(10)
        digests.append(world.digest())
    return digests


@pytest.mark.parametrize("full_portion", [1, 6])
@pytest.mark.parametrize("seed", range(2))
def test_dividing_the_links_changes_no_result(monkeypatch, seed, full_portion):
    together = digests_of_heaps(seed)
    monkeypatch.setattr(portions, "FEW_LINKS", 0)
    monkeypatch.setattr(portions, "FULL_PORTION", full_portion)
    assert digests_of_heaps(seed) == together
