"""A character weighs on the bodies that it stands on."""

from itertools import pairwise

import pytest
from pytest import approx

from ecsgame import (
    Body,
    Box,
    Circle,
    Collider,
    DistanceJoint,
    HingeJoint,
    Jumping,
    Position,
    Rotation,
    Tags,
    Velocity,
)
from ecsgame.testing import record_contacts
from tests.walking import Stage

HERO = Box(24, 48)


def seesaw(x, *components, **options):
    """A plank that lies across a round pivot, with its top at 0 and the ground at 40."""
    stage = Stage(*components, feet=(x, 0), shape=HERO, **options)
    stage.block(-500, 40, 500, 80)
    stage.world.spawn(Position(0, 25), Collider(Circle(15), friction=5))
    return stage, stage.block(-150, 0, 150, 10, Body(), Tags("plank"), friction=5)


def angle(stage, entity):
    return stage.world.get(entity, Rotation).angle


@pytest.mark.parametrize(
    ("x", "mass", "tilt"), [(100, 1, 11.8), (-100, 1, -11.8), (100, 20, 11.8), (100, 0, 0)]
)
def test_its_weight_tips_a_seesaw(x, mass, tilt):
    stage, plank = seesaw(x, mass=mass)
    log = record_contacts(stage.world, ("hero", "plank"))
    assert {state for _, _, state in stage.run(0, 100)} == {"idle"}
    assert angle(stage, plank) == approx(tilt, abs=0.5)
    assert stage.world.get(plank, Body).asleep
    assert [contact.phase for contact in log] == ["begin"]


@pytest.mark.parametrize(("mass", "lifted"), [(1.5, False), (2.5, True)])
def test_a_heavier_crate_at_the_other_end_lifts_it(mass, lifted):
    stage, plank = seesaw(100, mass=2)
    stage.block(-110, -20, -90, 0, Body(mass=mass))
    stage.run(0, 90)
    assert angle(stage, plank) == approx(-11.8 if lifted else 11.8, abs=0.5)
    assert (stage.feet[1] < -15, stage.character.floor) == (lifted, plank)


def test_a_seesaw_that_has_gone_to_sleep_tips_back_as_it_walks_over():
    stage, plank = seesaw(-100)
    stage.run(0, 100)
    assert {state for _, _, state in stage.run(200, 60)} == {"run"}
    stage.run(0, 60)
    assert angle(stage, plank) == approx(11.8, abs=0.5)


def test_a_crate_that_it_falls_with_feels_no_weight():
    stage = Stage(shape=HERO, mass=10)
    crate = stage.block(-20, 0, 20, 40, Body())
    shelf = stage.block(-50, 40, 50, 50)
    stage.run(0, 10)
    stage.world.despawn(shelf)
    stage.run(0, 30)
    assert stage.character.floor == crate
    assert stage.world.get(crate, Velocity).y == approx(900, abs=1)


def test_a_ledge_takes_its_weight_from_a_body_at_the_same_level():
    stage = Stage(shape=HERO, feet=(30, 0))
    stage.block(-100, 0, 0, 40)
    raft = stage.block(1, 0, 60, 10, Body(gravity_scale=0, fixed_rotation=True), Velocity())
    stage.world.step()
    stage.position.x = 5
    stage.run(0, 30)
    assert (stage.feet[1], stage.world.get(raft, Position).y) == approx((0, 5), abs=0.01)


@pytest.mark.parametrize("ticks", [1, 2, 20, 100])
def test_a_restored_world_goes_on_the_same(ticks):
    stage, _ = seesaw(-100, Jumping())

    def play():
        trail = stage.run(0, 3) + stage.run(200, 10)
        stage.input.press("jump")
        return trail + stage.run(0, 10), stage.world.digest()

    stage.run(0, ticks)
    snapshot = stage.world.snapshot()
    first = play()
    stage.world.restore(snapshot)
    assert play() == first


def test_it_falls_when_the_body_under_it_goes():
    stage, plank = seesaw(100)
    stage.run(0, 5)
    stage.world.despawn(plank)
    assert stage.run(0, 30)[-1][1:] == (approx(40), "idle")


@pytest.mark.parametrize("x", [-100, 100])
def test_its_weight_turns_a_hinged_plank_to_its_limit(x):
    stage = Stage(feet=(x, 0), shape=HERO)
    plank = stage.block(-150, 0, 150, 10, Body())
    stage.world.spawn(HingeJoint(plank, at=(0, 5), limits=(-20, 20)))
    assert {state for _, _, state in stage.run(0, 60)} == {"idle"}
    assert angle(stage, plank) == approx(x / 5, abs=1)


@pytest.mark.parametrize("shape", [HERO, Circle(12)], ids=repr)
@pytest.mark.parametrize("mass", [1, 10])
def test_a_bridge_sags_under_it_as_it_runs_across(mass, shape):
    stage = Stage(feet=(-30, 0), shape=shape, mass=mass)
    stage.block(-200, 0, -1, 40)
    stage.block(241, 0, 500, 40)
    planks = [stage.block(30 * i, 0, 30 * i + 30, 8, Body()) for i in range(8)]
    for i, (a, b) in enumerate(pairwise(planks), 1):
        stage.world.spawn(HingeJoint(a, b, at=(30 * i, 4)))
    for plank, x, post in ((planks[0], 0, -20), (planks[-1], 240, 260)):
        stage.world.spawn(DistanceJoint(plank, at_a=(x, 4), at_b=(post, -10), frequency=8, damping=1))
    stage.run(0, 60)
    unloaded = stage.world.get(planks[3], Position).y - 4
    trail = stage.run(120, 75) + stage.run(0, 45)
    assert stage.character.floor in planks[3:6]
    assert stage.feet[1] > unloaded + mass / 2
    # Up the far side, short of the bank. The planks swing under it and carry it a little.
    middle = stage.feet[0]
    trail += stage.run(120, 30)
    assert stage.feet[0] == approx(middle + 60, abs=12)
    # It slips only as an end plank is pressed steeper than its max_slope.
    assert sum(state == "fall" for _, _, state in trail) <= 8
