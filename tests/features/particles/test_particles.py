from math import atan2, degrees, hypot

import pytest

from ecsgame import EcsGameError, Emitter, Hud, Layer, Position, Rotation, World
from ecsgame.features.particles import system as particles
from ecsgame.features.particles.components import NUMBERS, Particles
from ecsgame.systems import ParticleSystem


@pytest.fixture
def world():
    return World(systems=[ParticleSystem()])


def living(world):
    numbers = [number for _, (cloud,) in world.query(Particles) for number in cloud.data]
    starts = range(0, len(numbers), len(NUMBERS))
    return [dict(zip(NUMBERS, numbers[start : start + len(NUMBERS)], strict=True)) for start in starts]


def test_a_rate_is_kept_exactly(world):
    world.spawn(Emitter(rate=7, lifetime=100))
    world.step(600)
    assert len(living(world)) == 70


def test_a_burst_outlives_its_emitter_and_then_leaves_nothing(world):
    bang = world.spawn(Layer(4), Hud(), Emitter(burst=50, lifetime=0.5, variation=0, despawn=True))
    world.step(30)
    ((_, (cloud, layer, _)),) = world.query(Particles, Layer, Hud)
    assert (world.alive(bang), cloud.count, layer.z) == (False, 50, 4)
    world.step()
    assert world.count() == 0


def test_the_fan_and_the_offset_turn_with_the_entity(world):
    world.spawn(Position(100, 100), Rotation(90), Emitter(burst=500, angle=180, spread=20, offset=(0, 30)))
    world.step()
    sparks = living(world)
    angles = [degrees(atan2(spark["speed_x"], -spark["speed_y"])) for spark in sparks]
    speeds = [hypot(spark["speed_x"], spark["speed_y"]) for spark in sparks]
    assert (min(angles), max(angles)) == pytest.approx((-100, -80), abs=0.5)
    assert (min(speeds), max(speeds)) == pytest.approx((48, 120), abs=1)
    assert (sparks[0]["x"], sparks[0]["y"]) == pytest.approx((70, 100))


def test_gravity_pulls(world):
    world.spawn(Emitter(burst=1, speed=0, lifetime=9, gravity=(0, 200)))
    world.step(61)
    (drop,) = living(world)
    assert (drop["y"], drop["speed_y"]) == pytest.approx((100, 200), rel=0.02)


def test_a_trigger_and_a_reset(world):
    emitter = Emitter(burst=3, rate=60, lifetime=9, trigger="up")
    world.spawn(emitter)
    world.step(5)
    world.input.press("up")
    world.step(2)
    emitter.reset()
    world.step()
    assert len(living(world)) == 9


def test_a_restored_cloud_goes_on_alike(world):
    world.spawn(Emitter(rate=100, spin=90, area=(10, 10), drag=1))
    world.step(20)
    saved = world.snapshot()
    world.step(50)
    expected = world.digest()
    for _ in range(2):
        world.restore(saved)
        world.step(50)
        assert world.digest() == expected


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"burst": 10**12}, f"limit of {particles.MOST_PARTICLES:,} particles"),
        ({"burst": 1, "speed": float("nan")}, "finite"),
        ({"burst": 1, "area": (1,)}, "area takes a pair of numbers"),
        ({"rate": None}, "rate takes a number, not None"),
    ],
)
def test_bad_values_name_the_entity(world, options, message):
    world.spawn(Emitter(**options))
    with pytest.raises(EcsGameError, match=f"entity 1: Emitter: .*{message}"):
        world.step()
    assert living(world) == []
