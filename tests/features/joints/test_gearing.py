import pytest

from ecsgame import EcsGameError, GearJoint, HingeJoint, RatchetJoint, Rotation, World
from tests.features.joints.scenes import GRAVITY, angle, bar, spin, track


def hinged(world, x, **motor):
    body = bar(world, x)
    hinge = HingeJoint(body, **motor)
    world.spawn(hinge)
    return body, hinge


@pytest.mark.parametrize("ratio", [1, 3, -0.5])
def test_a_gear_keeps_its_ratio_and_takes_a_new_one_without_a_jerk(world, ratio):
    (a, _), (b, _) = hinged(world, 0, motor_speed=200, max_torque=50_000), hinged(world, 200)
    gear = GearJoint(a, b, ratio=ratio)
    world.spawn(gear)
    world.step(240)
    assert angle(world, a) > 720
    assert angle(world, b) == pytest.approx(ratio * angle(world, a), abs=0.2)
    gear.ratio = 2 * ratio
    assert max(track(world, 90, lambda: abs(spin(world, b)))) == pytest.approx(400 * abs(ratio), rel=0.02)


def test_a_gear_shares_a_spin_by_inertia(world):
    a, b = bar(world, 0), bar(world, 200)
    world.add(a, Rotation(spin=100))
    world.spawn(GearJoint(a, b, ratio=2))
    world.step(10)
    assert (spin(world, a), spin(world, b)) == pytest.approx((20, 40), rel=0.01)


@pytest.mark.parametrize("way", [1, -1])
def test_a_ratchet_runs_freely_and_falls_back_to_the_last_tooth(world, way):
    body, hinge = hinged(world, 0, motor_speed=100 * way, max_torque=50_000)
    world.spawn(RatchetJoint(body, tooth=30 * way))
    world.step(66)
    assert angle(world, body) == pytest.approx(110 * way, abs=2)
    hinge.motor_speed *= -1
    world.step(60)
    assert angle(world, body) == pytest.approx(90 * way, abs=0.2)


def test_a_restored_world_turns_on_exactly(tmp_path):
    def mill():
        world = World(gravity=(0, GRAVITY))
        a, b = hinged(world, 0, at=(-40, 0))[0], hinged(world, 200)[0]
        world.spawn(GearJoint(a, b, ratio=-2), RatchetJoint(b, tooth=-50))
        return world

    world, other = mill(), mill()
    world.step(30)
    world.save_snapshot(tmp_path / "mill.snapshot")
    other.load_snapshot(tmp_path / "mill.snapshot")
    world.step(60)
    other.step(60)
    assert other.digest() == world.digest()


def test_a_file_gears_bodies_by_tag(load):
    game = load("""
        [prefab.cog]
        Collider = { circle = 20 }
        Body = {}
        [[entity]]
        prefab = "cog"
        Position = { x = 0, y = 0 }
        HingeJoint = { motor_speed = 90 }
        RatchetJoint = { tooth = 10 }
        [[entity]]
        prefab = "cog"
        Position = { x = 38, y = 0 }
        HingeJoint = {}
        GearJoint = { a = "cog", b = "self", ratio = -2 }
    """)
    game.step(30)
    assert [spin(game.world, it) for it in game.world.tagged("cog")] == pytest.approx([90, -180], rel=0.01)


def test_a_ratchet_needs_teeth(world):
    with pytest.raises(EcsGameError, match="tooth is"):
        world.spawn(RatchetJoint(bar(world), tooth=0))
