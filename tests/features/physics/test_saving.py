"""A restored world, in either mode of running, goes on to the same digest."""

import json
import os
import subprocess
import sys

import pytest

from ecsgame import Box, Circle, Collider, Position, World
from ecsgame.systems import CollisionSystem
from tests.features.physics.scenes import asleep, body, jumble, listen, pyramid

BOTH_MODES = """
from tests.features.physics.scenes import gas, jumble, pyramid
for world in (jumble(), gas(30)[0], pyramid(4)[0]):
    world.step(120)
    print(world.digest())
"""


def future(world, heard, ticks=40):
    heard.clear()
    world.step(ticks)
    return world.digest(), list(heard)


def assert_goes_on_alike(world, heard):
    saved = world.snapshot()
    expected = future(world, heard)
    fresh = World()
    for other, its_heard in ((fresh, listen(fresh)), (world, heard)):
        other.restore(saved)
        assert future(other, its_heard) == expected


@pytest.mark.parametrize("ticks", [0, 25, 70])
def test_in_the_middle_of_contacts(ticks):
    world = jumble()
    heard = listen(world)
    world.step(ticks)
    assert_goes_on_alike(world, heard)


@pytest.mark.parametrize(
    "pending",
    [
        lambda world: None,
        lambda world: body(world, Circle(8), (20, -100), (0, 400)),
        lambda world: setattr(world.get(1, Position), "y", 25),
        lambda world: setattr(world.get(3, Collider), "shape", Box(10, 10)),
        lambda world: setattr(world, "gravity", (150, 200)),
        lambda world: world.apply_force(2, (-9000, 0)),
        lambda world: world.despawn(2),
        lambda world: world.remove(2, Collider),
    ],
)
def test_asleep_with_a_change_that_no_tick_has_seen_yet(pending):
    world, boxes = pyramid(3)
    heard = listen(world)
    world.step(60)
    assert asleep(world, *boxes)
    pending(world)
    assert_goes_on_alike(world, heard)


def test_taking_snapshots_and_asking_questions_changes_nothing():
    watched, left_alone = jumble(), jumble()
    for _ in range(60):
        watched.step()
        watched.snapshot()
        watched.nearest((100, 100))
    left_alone.step(60)
    assert watched.digest() == left_alone.digest()


def test_the_state_is_plain_data_and_nothing_when_nothing_touches(world):
    assert world.system(CollisionSystem).save_state() is None
    world = jumble()
    world.step(70)
    state = world.system(CollisionSystem).save_state()
    assert json.loads(json.dumps(state)) == state


@pytest.mark.compiled_only
def test_the_uncompiled_source_reaches_the_same_digests(request):
    def digests(*folders):
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(folders)}
        command = [sys.executable, "-c", BOTH_MODES]
        return subprocess.check_output(
            command, cwd=request.config.rootpath, env=environment, text=True
        ).split()

    compiled = digests(".")
    assert len(compiled) == 3
    assert digests("tests/uncompiled", ".") == compiled
