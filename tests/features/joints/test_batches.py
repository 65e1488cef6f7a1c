"""Joints are solved many at a time, which must not show."""

import pytest

from ecsgame import Chain, DistanceJoint, HingeJoint, SliderJoint, Velocity, WeldJoint, WheelJoint, World
from ecsgame.systems import CollisionSystem
from tests.features.joints.scenes import GRAVITY, angle, at, ball, bar, link

JOINTS = [
    lambda it, x: HingeJoint(it, at=(x, 0)),
    lambda it, x: HingeJoint(it, at=(x, 0), limits=(-5, 5)),
    lambda it, x: HingeJoint(it, at=(x, 0), motor_speed=-40, max_torque=1e5),
    lambda it, x: HingeJoint(it, at=(x, 0), frequency=1, break_force=400),
    lambda it, x: WeldJoint(it, at=(x, 0)),
    lambda it, x: DistanceJoint(it, at_b=(x, -30)),
    lambda it, x: DistanceJoint(it, at_b=(x, -30), min_length=0, frequency=2),
    lambda it, x: SliderJoint(it, axis=(1, 1), limits=(0, 10)),
    lambda it, x: WheelJoint(it, None, motor_speed=90),
]


def batches(world):
    return world.system(CollisionSystem).space.step.solver.joints.batches


def hang(world, number):
    rod = bar(world, 300 * number + 50)
    world.spawn(JOINTS[number](rod, 300 * number))
    return rod


def test_a_joint_moves_the_same_whatever_shares_its_batch():
    together = World(gravity=(0, GRAVITY))
    rods = [hang(together, number) for number in range(len(JOINTS))]
    together.step(20)
    assert len(batches(together)) == 3
    for number, rod in enumerate(rods):
        alone = World(gravity=(0, GRAVITY))
        same = hang(alone, number)
        alone.step(20)
        assert (at(alone, same), angle(alone, same)) == (at(together, rod), angle(together, rod))


def test_a_group_takes_more_passes_if_it_is_anchored_or_far_outweighs_its_lightest_body(world):
    world.spawn(HingeJoint(ball(world, 0, -100), ball(world, 20, -100)))
    for count in (10, 32):
        world.spawn(Chain(link, count, start=(0, 10 * count), end=(20 * count, 10 * count), loose=True))
    world.step()
    assert sorted(it.passes for it in batches(world)) == [1, 2, 2, 4, 4]


def test_a_hub_with_more_joints_than_colours_keeps_its_momentum(world):
    hub = ball(world, speed=(71, 0))
    spokes = [ball(world, 100, 20 * (number - 35)) for number in range(70)]
    for spoke in spokes:
        world.spawn(DistanceJoint(hub, spoke))
    world.step(2)
    assert sum(world.get(it, Velocity).x for it in (hub, *spokes)) == pytest.approx(71)
    assert world.get(hub, Velocity).x < 10
