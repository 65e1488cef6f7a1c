"""Bodies at the edges: those that clamp or bounce hold them up, and a wrap is swept."""

import pytest
from pytest import approx

from benchmarks.scenes import joints
from ecsgame import (
    Acceleration,
    Body,
    Bounds,
    Box,
    Character,
    Circle,
    Collider,
    Position,
    Rotation,
    Segment,
    Tags,
    Velocity,
    World,
)
from ecsgame.testing import record_contacts
from tests.features.physics.scenes import asleep


def crate(world, x, y, *components, mode="clamp", **options):
    return world.spawn(Position(x, y), Collider(Box(30, 30)), Body(), Bounds(mode, **options), *components)


@pytest.mark.parametrize(("gap", "gravity"), [(0, (0, 1800)), (10, (0, 1800)), (10, (-1800, 0))])
@pytest.mark.parametrize("mode", ["clamp", "bounce"])
def test_eight_crates_stack_on_the_edge_and_sleep(gap, gravity, mode):
    world = World(gravity=gravity)
    heights = [15 + 30 * i + gap * (i + 1) for i in range(8)]
    crates = [crate(world, *((400, 600 - it) if gravity[1] else (it, 300)), mode=mode) for it in heights]
    world.step(150)
    assert asleep(world, *crates)
    places = [world.get(it, Position) for it in crates]
    heights = [600 - it.y if gravity[1] else it.x for it in places]
    assert heights == approx([15 + 30 * i for i in range(8)], abs=1)
    assert heights[0] == approx(15, abs=0.01)


@pytest.mark.parametrize("own", [False, True])
def test_a_ball_that_rolls_along_an_edge_still_bounces_off_the_next(own):
    world = World(gravity=(0, 0 if own else 1800))
    pull = Acceleration(0, 1800 if own else 0)
    ball = world.spawn(Position(701, 590), Velocity(240, 0), pull, Collider(Circle(10)), Body(), Bounds())
    world.step(40)
    assert (*world.get(ball, Velocity), world.get(ball, Position).y) == approx((-240, 0, 590), abs=0.01)


def test_a_ball_that_is_dropped_on_an_edge_bounces_back_up():
    world = World(gravity=(0, 1800))
    ball = world.spawn(Position(400, 300), Collider(Circle(10)), Body(), Bounds())
    world.step(68)
    assert world.get(ball, Position).y == approx(300, abs=20)


def test_a_crate_that_lands_on_a_corner_topples_flat():
    world = World(gravity=(0, 1800))
    entity = crate(world, 400, 500, Rotation(30))
    world.step(120)
    assert (*world.get(entity, Position), world.get(entity, Rotation).angle) == approx(
        (400, 585, 0), abs=0.01
    )
    assert asleep(world, entity)


def test_a_body_that_rests_on_the_edge_is_announced_each_tick():
    world, sides = World(gravity=(0, 1800)), []
    world.spawn(Position(400, 590), Collider(Circle(10)), Body(), Bounds("clamp"))
    world.on("edge", lambda event: sides.append(event.data["side"]))
    world.step(60)
    assert sides == ["bottom"] * 60


def opened(world, entity):
    world.get(entity, Bounds).bottom = "open"


def removed(world, entity):
    world.remove(entity, Bounds)


def lowered(world, entity):
    world.get(entity, Bounds).margin = 1


@pytest.mark.parametrize("restored", [False, True])
@pytest.mark.parametrize(("change", "y"), [(opened, 610), (removed, 610), (lowered, 586)])
def test_a_sleeper_falls_when_the_edge_goes(change, y, restored):
    world = World(gravity=(0, 1800))
    entity = crate(world, 400, 585)
    world.step(60)
    assert asleep(world, entity)
    if restored:
        world.restore(world.snapshot())
    change(world, entity)
    world.step(10)
    assert world.get(entity, Position).y == approx(y, abs=0.01)


@pytest.mark.parametrize("ticks", [1, 8, 15, 100])
def test_a_restored_stack_goes_on_the_same(ticks):
    world = World(gravity=(0, 1800))
    for i in range(3):
        crate(world, 400 + 3 * i, 584.9 - 40 * i)
    world.step(ticks)
    snapshot = world.snapshot()
    world.step(40)
    digest = world.digest()
    world.restore(snapshot)
    world.step(40)
    assert world.digest() == digest


def bullet(world, x, speed, *components):
    collider = Collider(Circle(2), restitution=1, friction=0)
    return world.spawn(
        Position(x, 300), Velocity(speed, 0), collider, Bounds("wrap"), Tags("bullet"), *components
    )


def gate(world, x, *components, **options):
    return world.spawn(
        Position(x, 300), Collider(Segment((0, -50), (0, 50)), **options), Tags("gate"), *components
    )


@pytest.mark.parametrize("mover", [None, Body, Character])
@pytest.mark.parametrize(("start", "speed"), [(760, 6000), (40, -6000)])
def test_a_fast_collider_is_reported_on_both_sides_of_a_wrap_and_not_between(mover, start, speed):
    world = World()
    entity = bullet(world, start, speed, *([mover()] if mover else []))
    right, _, left = (gate(world, x, sensor=True) for x in (780, 400, 20))
    met = []
    world.on_contact(between=("bullet", "gate"), begin=lambda contact: met.append(contact.b))
    world.step()
    assert met == ([right, left] if speed > 0 else [left, right])
    assert world.get(entity, Position).x == approx(56 if speed > 0 else 744)


def test_a_fast_body_bounces_off_a_wall_beyond_the_wrap():
    world = World()
    entity = bullet(world, 760, 6000, Body())
    gate(world, 20)
    log = record_contacts(world, ("bullet", "gate"))
    world.step()
    assert world.get(entity, Position).x == approx(18, abs=0.01)
    world.step()
    assert world.get(entity, Velocity).x == approx(-6000)
    assert [contact.phase for contact in log].count("begin") == 1


@pytest.mark.parametrize(("angle", "x"), [(90, 56), (-90, 18)])
def test_a_one_way_wall_beyond_the_wrap_stops_it_from_one_side(angle, x):
    world = World()
    entity = bullet(world, 760, 6000, Body())
    world.spawn(Position(20, 300), Rotation(angle), Collider(Segment((-50, 0), (50, 0)), one_way=True))
    world.step()
    assert world.get(entity, Position).x == approx(x, abs=0.01)


@pytest.mark.compiled_only
def test_a_heap_of_ragdolls_on_an_edge_does_not_shiver():
    rig = joints.ragdolls(4)
    rig.walls = []
    world = joints.ours(rig).tick.__self__
    parts = [entity for entity, _ in world.query(Body)]
    for part in parts:
        world.get(part, Position).y += 300
        world.add(part, Bounds("clamp"), Velocity(300, 0))
    world.step(900)
    assert max(abs(world.get(part, Velocity).y) for part in parts) < 0.5
