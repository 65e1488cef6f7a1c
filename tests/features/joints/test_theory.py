"""Joints against the textbook."""

from itertools import pairwise
from math import degrees, dist, pi, sqrt

import pytest

from ecsgame import (
    Body,
    Chain,
    DistanceJoint,
    HingeJoint,
    Position,
    Rotation,
    SliderJoint,
    TargetJoint,
    Velocity,
    WeldJoint,
    WheelJoint,
    World,
)
from ecsgame.systems import JointSystem
from tests.features.joints.scenes import (
    GRAVITY,
    angle,
    at,
    ball,
    bar,
    gaps,
    ground,
    link,
    period,
    spin,
    track,
)

BAR_INERTIA = (100**2 + 10**2) / 12


@pytest.fixture
def earth():
    return World(gravity=(0, GRAVITY))


@pytest.mark.parametrize(
    "joint", [lambda it: HingeJoint(it, at=(0, 0)), lambda it: DistanceJoint(it, at_b=(0, 0))]
)
def test_a_pendulum_has_its_period_and_keeps_swinging(earth, joint):
    bob = ball(earth, 10, 200)
    earth.spawn(joint(bob))
    swing = track(earth, 600, lambda: at(earth, bob)[0])
    assert period(swing) == pytest.approx(2 * pi * sqrt(dist((0, 0), (10, 200)) / GRAVITY), rel=0.002)
    assert max(swing[-200:]) > 9.9


def test_a_bar_hinged_at_its_end_is_a_physical_pendulum(earth):
    rod = bar(earth, 0, 50, size=(10, 100))
    earth.spawn(HingeJoint(rod, at=(0, 0)))
    earth.get(rod, Velocity).x = 20
    wanted = 2 * pi * sqrt((BAR_INERTIA + 50**2) / (GRAVITY * 50))
    assert period(track(earth, 400, lambda: angle(earth, rod))) == pytest.approx(wanted, rel=0.003)


@pytest.mark.parametrize("hertz", [0.5, 2, 6])
@pytest.mark.parametrize("kind", [DistanceJoint, SliderJoint])
def test_a_spring_has_its_frequency_whatever_the_masses(world, kind, hertz):
    a, b = ball(world, mass=3), ball(world, 100, speed=(30, 0))
    world.spawn(kind(a, b, frequency=hertz))
    stretch = track(world, int(200 / hertz), lambda: at(world, b)[0] - at(world, a)[0] - 100)
    assert 1 / period(stretch) == pytest.approx(hertz, rel=0.01)


@pytest.mark.parametrize("kind", [HingeJoint, WeldJoint])
def test_so_has_one_that_turns_about_a_far_point(world, kind):
    rod = bar(world, 50)
    world.spawn(kind(rod, at=(0, 0), frequency=2))
    world.get(rod, Rotation).spin = 90
    assert 1 / period(track(world, 120, lambda: angle(world, rod))) == pytest.approx(2, rel=0.01)


def test_an_undamped_spring_swings_on_and_a_critical_one_does_not_overshoot(world):
    free, damped = ball(world, 120), ball(world, 120, 500)
    world.spawn(DistanceJoint(free, at_b=(0, 0), length=100, frequency=2))
    world.spawn(DistanceJoint(damped, at_b=(0, 500), length=100, frequency=2, damping=1))
    places = track(world, 180, lambda: (at(world, free)[0], at(world, damped)[0]))
    assert max(x for x, _ in places[-30:]) > 119
    assert min(x for _, x in places) == pytest.approx(100, abs=0.01)


def test_a_rope_goes_slack_and_then_holds_the_weight(earth):
    weight = ball(earth, 0, 50, mass=3)
    rope = earth.spawn(DistanceJoint(weight, at_b=(0, 0), length=200, min_length=0))
    depths = track(earth, 60, lambda: at(earth, weight)[1])
    assert depths[19] == pytest.approx(50 + GRAVITY / 18, abs=1)
    assert (max(depths), depths[-1]) == pytest.approx((200, 200), abs=0.05)
    assert earth.system(JointSystem).force(rope) == pytest.approx(3 * GRAVITY, rel=0.001)


def test_an_elastic_band_throws_and_never_pushes(world):
    stone = ball(world, 100)
    world.spawn(DistanceJoint(stone, at_b=(0, 0), length=60, min_length=0, frequency=1))
    world.step(30)
    assert world.get(stone, Velocity).x == pytest.approx(-40 * 2 * pi, rel=0.01)


def test_a_motor_gains_speed_at_its_torque_up_to_its_speed(world):
    rod = bar(world)
    world.spawn(HingeJoint(rod, motor_speed=90, max_torque=BAR_INERTIA))
    world.step(30)
    assert spin(world, rod) == pytest.approx(degrees(0.5))
    world.step(90)
    assert spin(world, rod) == pytest.approx(90)


@pytest.mark.parametrize(("share", "lifts"), [(0.99, False), (1.01, True)])
def test_a_motor_stalls_at_its_strength(earth, share, lifts):
    arm, lift = bar(earth, 50), bar(earth, 500)
    earth.spawn(HingeJoint(arm, at=(0, 0), motor_speed=-30, max_torque=share * GRAVITY * 50))
    earth.spawn(SliderJoint(lift, axis=(0, -1), motor_speed=30, max_force=share * GRAVITY))
    earth.step(30)
    assert (angle(earth, arm) < 0, at(earth, lift)[1] < 0) == (lifts, lifts)


def test_a_slow_motor_never_sleeps(earth):
    wheel = ball(earth)
    earth.spawn(HingeJoint(wheel, motor_speed=1))
    earth.step(180)
    assert angle(earth, wheel) == pytest.approx(3)


@pytest.mark.parametrize("motor_speed", [None, 720])
def test_a_limit_holds_a_heavy_ball_on_a_long_arm(earth, motor_speed):
    weight = ball(earth, 300, mass=100)
    earth.spawn(HingeJoint(weight, at=(0, 0), limits=(-30, 30), motor_speed=motor_speed))
    angles = track(earth, 120, lambda: angle(earth, weight))
    assert (max(angles), angles[-1]) == pytest.approx((30, 30), abs=0.1)
    assert earth.get(weight, Body).asleep


def test_a_slider_keeps_to_its_axis_and_its_limits(earth):
    block = bar(earth, 40)
    earth.spawn(SliderJoint(block, at=(0, 0), axis=(3, 4), limits=(-10, 50)))
    earth.step(15)
    assert at(earth, block)[1] == pytest.approx(0.8 * 0.8 * GRAVITY / 32, rel=0.02)
    earth.step(60)
    assert (*at(earth, block), angle(earth, block)) == pytest.approx((70, 40, 0), abs=0.05)


def test_welded_bodies_move_as_one_and_keep_their_momentum(world):
    a, b = ball(world, 0, speed=(0, 100)), ball(world, 100, mass=3)
    world.spawn(WeldJoint(a, b))
    world.step(60)
    assert world.get(a, Velocity).y + 3 * world.get(b, Velocity).y == pytest.approx(100)
    assert dist(at(world, a), at(world, b)) == pytest.approx(100, abs=0.01)
    wanted = degrees(-100 * 75 / (75**2 + 3 * 25**2 + 4 * 12.5))
    assert (spin(world, a), spin(world, b)) == pytest.approx((wanted, wanted), rel=0.01)


def test_a_car_sags_on_its_springs_and_drives_at_its_wheels_speed(earth):
    ground(earth)
    chassis = bar(earth, 0, -40, mass=20)
    wheels = [ball(earth, x, -15, radius=15) for x in (-40, 40)]
    joints = [WheelJoint(chassis, wheel, frequency=2) for wheel in wheels]
    for joint in joints:
        earth.spawn(joint)
    earth.step(120)
    assert at(earth, chassis)[1] == pytest.approx(-40 + GRAVITY / (4 * pi) ** 2 / 2, abs=0.2)
    assert at(earth, wheels[0])[1] == pytest.approx(-15, abs=0.2)
    assert earth.get(chassis, Body).asleep
    for joint in joints:
        joint.motor_speed, joint.max_torque = 720, 50_000
    earth.step(120)
    assert earth.get(chassis, Velocity).x == pytest.approx(4 * pi * 15, rel=0.01)


def test_a_target_is_reached_with_no_more_than_its_force(world):
    thing = ball(world, mass=2)
    world.spawn(TargetJoint(thing, target=(100, 0), max_force=400))
    world.step(30)
    assert world.get(thing, Velocity).x == pytest.approx(100)
    free = ball(world, 0, 500)
    world.spawn(TargetJoint(free, target=(100, 600)))
    world.step(40)
    assert at(world, free) == pytest.approx((100, 600), abs=0.01)


@pytest.mark.compiled_only
def test_a_chain_with_a_heavy_end_hardly_stretches(earth):
    chain = Chain(link, 30, end=(600, 0), loose=True)
    earth.spawn(chain)
    earth.get(chain.spawned[-1], Body).mass = 10
    assert max(track(earth, 900, lambda: sum(gaps(earth)))) < 0.05 * 600


def test_a_bridge_holds_a_rolling_ball(earth):
    earth.spawn(Chain(link, 20, start=(0, 0), end=(400, 0), sag=20))
    heavy = ball(earth, 30, -20, mass=10, radius=15, speed=(150, 0))
    places = track(earth, 180, lambda: at(earth, heavy))
    assert max(x for x, _ in places) > 250
    assert max(y for _, y in places) < 30
    assert max(gaps(earth)) < 1


@pytest.mark.compiled_only
@pytest.mark.parametrize("count", [3, 6, 16, 20, 60])
@pytest.mark.parametrize("sag", [0, 1, 4])
def test_a_bridge_that_is_left_alone_does_not_shake(earth, count, sag):
    bridge = Chain(link, count, end=(20 * count, 0), sag=sag * count)
    earth.spawn(bridge)
    earth.step(1500)
    # With no damping it may still sway, but slowly. Gravity alone adds 15 pixels a second in a tick.
    speeds = track(earth, 60, lambda: [earth.get(it, Velocity).y for it in bridge.spawned])
    assert max(abs(a - b) for now, then in pairwise(speeds) for a, b in zip(now, then, strict=True)) < 10


@pytest.mark.compiled_only
def test_a_short_chain_holds_a_hundred_times_a_link(earth):
    chain = Chain(link, 5, end=(0, 100), loose=True)
    earth.spawn(chain)
    earth.get(chain.spawned[-1], Body).mass = 100
    earth.step(180)
    assert sum(gaps(earth)) < 1
    assert earth.get(chain.spawned[-1], Body).asleep


@pytest.mark.compiled_only
@pytest.mark.parametrize("count", [1, 3, 20])
@pytest.mark.parametrize("rods", [False, True])
def test_what_is_pulled_far_past_its_length_does_not_flail(earth, count, rods):
    winch = earth.spawn(Position(20 * count + 20, 0), Velocity(150, 10))
    if rods:
        parts = [ball(earth, 20 * number + 20) for number in range(count)]
        earth.spawn(DistanceJoint(parts[0], at_b=(0, 0)))
        for pair in pairwise([*parts, winch]):
            earth.spawn(DistanceJoint(*pair))
    else:
        earth.spawn(chain := Chain(link, count, end=(20 * count + 20, 0), b=winch))
        parts = chain.spawned
    earth.step(120)
    assert max(track(earth, 60, lambda: max(earth.get(it, Velocity).length for it in parts))) < 300


@pytest.mark.compiled_only
def test_a_chain_swings_a_thousand_times_a_link_without_flying_apart(earth):
    chain = Chain(link, 10, end=(200, 0), loose=True)
    earth.spawn(chain)
    earth.get(chain.spawned[-1], Body).mass = 1000
    assert max(track(earth, 600, lambda: dist((0, 0), at(earth, chain.spawned[-1])))) < 300
