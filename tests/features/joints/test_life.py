"""How joints are made, edited, stored, broken and ended."""

import pytest

from ecsgame import (
    Assembly,
    Body,
    Box,
    Chain,
    Collider,
    Compound,
    DistanceJoint,
    Draggable,
    EcsGameError,
    HingeJoint,
    Position,
    Rotation,
    SliderJoint,
    Tags,
    TargetJoint,
    Velocity,
    WeldJoint,
    WheelJoint,
    World,
)
from tests.features.joints.scenes import GRAVITY, angle, at, ball, bar, ground, link

pytestmark = pytest.mark.world(gravity=(0, GRAVITY))


def heard(world, name):
    events = []
    world.on(name, events.append)
    return events


@pytest.mark.parametrize("kind", [HingeJoint, WeldJoint, DistanceJoint, SliderJoint, TargetJoint])
@pytest.mark.parametrize(("share", "breaks"), [(0.9, True), (1.3, False)])
def test_a_joint_breaks_past_its_force(world, kind, share, breaks):
    weight, events = ball(world, 0, 100, mass=2), heard(world, "break")
    where = {"at_b": (0, 0)} if kind is DistanceJoint else {}
    joint = world.spawn(kind(weight, break_force=share * 2 * GRAVITY, **where))
    world.step(40)
    assert (world.alive(joint), at(world, weight)[1] > 150) == (not breaks, breaks)
    assert [(it.entity, it.data["a"], it.data["b"]) for it in events] == [(joint, weight, None)] * breaks


def test_a_weld_breaks_past_its_torque(world):
    beams = [bar(world, 50, 100 * row) for row in range(2)]
    welds = [
        world.spawn(WeldJoint(beam, at=(0, 100 * row), break_torque=share * GRAVITY * 50))
        for row, (beam, share) in enumerate(zip(beams, (0.9, 1.1), strict=True))
    ]
    world.step(20)
    assert list(map(world.alive, welds)) == [False, True]


def test_what_snaps_a_joint_loses_only_the_impulse_that_it_could_bear():
    world = World()
    shot = ball(world, 100, speed=(1000, 0))
    world.spawn(DistanceJoint(shot, at_b=(0, 0), break_force=6000))
    world.step(2)
    assert world.get(shot, Velocity).x == pytest.approx(900)


def test_a_body_outlives_its_own_joint(world):
    weight = ball(world)
    world.add(weight, HingeJoint(break_force=1))
    world.step(2)
    assert world.alive(weight) and not world.has(weight, HingeJoint)


@pytest.mark.parametrize("gone", ["post", "joint"])
def test_despawning_either_ends_the_joint_and_wakes_the_rest(world, gone):
    post, weight = world.spawn(Position(0, 0)), ball(world, 0, 100)
    joint = world.spawn(DistanceJoint(post, weight))
    world.step(40)
    assert world.get(weight, Body).asleep
    world.despawn(post if gone == "post" else joint)
    world.step(20)
    assert not world.alive(joint)
    assert at(world, weight)[1] == pytest.approx(150, abs=0.01)


def test_an_anchor_that_moves_takes_its_load_along(world):
    post, weight = world.spawn(Position(0, 0), Velocity()), ball(world, 0, 100)
    world.spawn(WeldJoint(post, weight))
    world.step(40)
    world.get(post, Velocity).x = 60
    world.step(60)
    assert at(world, weight) == pytest.approx((60, 100), abs=0.01)


@pytest.mark.parametrize("collide", [False, True])
def test_joined_bodies_collide_only_when_asked(collide):
    world = World()
    a, b = ball(world), ball(world, 50, speed=(-100, 0))
    world.spawn(DistanceJoint(a, b, min_length=0, collide=collide))
    world.step(45)
    assert (at(world, b)[0] > at(world, a)[0]) == collide


def test_a_joint_survives_a_change_of_shape(world):
    weight = ball(world, 0, 100)
    world.spawn(DistanceJoint(weight, at_b=(0, 0)))
    world.step(5)
    world.get(weight, Collider).shape = Compound([Box(10, 30), Box(30, 10)])
    world.step(20)
    assert at(world, weight) == pytest.approx((0, 100), abs=0.01)


def test_edits_take_effect_and_wake(world):
    weight = ball(world, 0, 100)
    rope = DistanceJoint(weight, at_b=(0, 0), min_length=0)
    world.spawn(rope)
    world.step(40)
    rope.length = 150
    world.step(60)
    assert at(world, weight)[1] == pytest.approx(150, abs=0.01)
    rope.at_b = (0, 50)
    world.step(60)
    assert at(world, weight)[1] == pytest.approx(200, abs=0.01)


def wheel(x):
    return lambda: [Position(x, 25), Collider(Box(20, 20)), Body(), WheelJoint("car", motor_speed=0)]


def test_an_assembly_joins_its_own_parts_where_they_are(world):
    parts = [Tags("car"), Collider(Box(100, 10), collision=0), Body()]
    first = world.spawn(Position(0, 0), Tags("car"), Collider(Box(9, 9), sensor=True))
    assembly = Assembly([wheel(-40), wheel(40)])
    car = world.spawn(Position(25, 40), Rotation(90), Velocity(5, 0), *parts, assembly)
    assert [at(world, it) for it in assembly.spawned] == [pytest.approx((0, y)) for y in (0, 80)]
    assert [world.get(it, WheelJoint).bodies[0] for it in assembly.spawned] == [car, car]
    assert [(angle(world, it), world.get(it, Velocity).x) for it in assembly.spawned] == [(90, 5)] * 2
    world.despawn(car)
    world.step()
    assert world.entities() == [first]


def test_a_chain_goes_with_its_links_and_hinges(world):
    chain = world.spawn(Chain(link, 5, end=(100, 0)))
    world.step()
    assert world.count() == 1 + 5 + 6
    world.despawn(chain)
    world.step(2)
    assert world.entities() == []


def test_the_pointer_drags_and_throws(world):
    crate, events = bar(world, 100, 100), (heard(world, "grab"), heard(world, "drop"))
    world.add(crate, Draggable())
    world.input.move_pointer(100, 100)
    world.input.press("mouse.left")
    world.step()
    for x in range(100, 400, 5):
        world.input.move_pointer(x, 100)
        world.step()
    assert at(world, crate) == pytest.approx((380, 100), abs=5)
    world.input.release("mouse.left")
    world.step(2)
    assert world.get(crate, Velocity).x == pytest.approx(300, rel=0.02)
    assert [len(it) for it in events] == [1, 1]
    assert world.count() == 1


def workshop():
    world = World(gravity=(0, GRAVITY))
    world.prefabs["link"] = link
    ground(world, 200)
    things = [bar(world, 200 * i, 100, size=(40, 10)) for i in range(7)]
    world.spawn(HingeJoint(things[0], at=(-20, 100), limits=(-40, 40), motor_speed=0, max_torque=9000))
    world.spawn(DistanceJoint(things[1], at_b=(200, 0), min_length=0))
    world.spawn(SliderJoint(things[2], axis=(1, 1), frequency=1, limits=(0, 30)))
    world.spawn(WeldJoint(things[3], things[4], break_force=2000))
    world.spawn(WheelJoint(things[5], ball(world, 1000, 130), motor_speed=200, max_torque=5000))
    world.spawn(TargetJoint(things[6], target=(1250, 50)))
    world.spawn(Chain("link", 3, start=(0, 0), end=(60, 0), loose=True))
    return world


def meddle(world):
    """Each of these is done between ticks, and perhaps just before a snapshot."""
    if world.tick == 50:
        next(iter(world.query(DistanceJoint)))[1][0].length = 130
    elif world.tick == 55:
        world.despawn(next(iter(world.query(TargetJoint)))[0])
    elif world.tick == 60:
        next(iter(world.query(SliderJoint)))[1][0].axis = (0, 1)
    elif world.tick == 65:
        world.despawn(2)


def test_a_restored_world_goes_on_exactly(tmp_path):
    world, snapshots, digests = workshop(), {}, {}
    while world.tick < 75:
        meddle(world)
        snapshots[world.tick] = world.snapshot()
        if world.tick == 20:
            world.save_snapshot(tmp_path / "20.snapshot")
        world.step()
        digests[world.tick] = world.digest()
    for tick in (0, 20, 50, 55, 60, 65):
        for other in (world, workshop()):
            if tick == 20:
                other.load_snapshot(tmp_path / "20.snapshot")
            else:
                other.restore(snapshots[tick])
            other.step(4)
            assert other.digest() == digests[tick + 4], tick


@pytest.mark.parametrize(
    ("joint", "message"),
    [
        (lambda it: HingeJoint(it, it), "a and b are both entity 1"),
        (lambda it: HingeJoint(it, 99), "there is no entity 99"),
        (lambda it: HingeJoint(it, "arm"), "nothing else with a Position has the tag 'arm'"),
        (lambda it: HingeJoint(it, limits=(30, -30)), "limits are the least and then the most"),
        (lambda it: HingeJoint(it, at=(0, float("nan"))), "at is two finite numbers"),
        (lambda it: HingeJoint(), "entity 2 has no Position"),
        (lambda it: SliderJoint(it, axis=(0, 0)), "axis is a direction"),
        (lambda it: DistanceJoint(it, length=5, min_length=9), "min_length is more than length"),
        (lambda it: WeldJoint(it, frequency=-1), "frequency is from 0"),
    ],
)
def test_a_wrong_joint_is_named(world, joint, message):
    with pytest.raises(EcsGameError, match=rf"entity 2: \w+Joint: {message}"):
        world.spawn(joint(ball(world)))
        world.step()
