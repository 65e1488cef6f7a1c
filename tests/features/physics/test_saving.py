"""A restored world, in either mode of running, goes on to the same digest."""

import os
import pickle
import subprocess
import sys
from contextlib import suppress

import pytest

from ecsgame import Box, Circle, Collider, EcsGameError, Position, World
from ecsgame.systems import CollisionSystem
from tests.features.physics.scenes import asleep, body, jumble, listen, place, pyramid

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


def test_the_state_pickles_and_is_nothing_when_nothing_touches(world):
    assert world.system(CollisionSystem).save_state() is None
    world = jumble()
    world.step(70)
    state = world.system(CollisionSystem).save_state()
    assert pickle.loads(pickle.dumps(state)) == state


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


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_yard_opens_with_its_contacts_and_sleepers(request, version):
    """Both files hold the world of tests/fixtures/format_1/make_yard.py."""
    world = World()
    heard = listen(world, between=("crate", "floor"))
    world.load_snapshot(request.config.rootpath / f"tests/fixtures/format_{version}/yard.snapshot")
    pairs = [(1, 2), (1, 6), (1, 7), (2, 3), (7, 8), (9, 10)]
    assert [(it.a, it.b) for it in world.contacts()] == pairs
    assert [it.impulse for it in world.contacts(9)] == [120]
    world.step()
    assert heard == [("separate", 4, 1)]
    assert [asleep(world, it) for it in (2, 3, 5, 6, 7)] == [True, True, False, False, True]
    world.step(59)
    assert heard == [("separate", 4, 1), ("begin", 5, 1)]
    places = [place(world, it) for it in (3, 5, 6, 10)]
    assert places == [pytest.approx(it, abs=0.1) for it in ((0, -30), (100, -10), (275, -10), (65.5, -300))]


@pytest.mark.parametrize("table", ["bodies", "contacts", "told"])
@pytest.mark.parametrize("wrong", [-1, 3, 1e300, float("nan")])
def test_a_wrong_number_anywhere_in_the_tables_is_refused_or_harmless(table, wrong):
    world, _ = pyramid(2)
    listen(world)
    world.step(60)
    saved = world.snapshot()
    numbers = saved.systems["CollisionSystem"][table]
    for at in range(min(len(numbers), 50)):
        numbers[at], right = wrong, numbers[at]
        with suppress(EcsGameError, KeyError):
            world.restore(saved)
            world.despawn(2)
            world.step(2)
        numbers[at] = right
    world.restore(saved)
    assert len(world.contacts()) == 5
