import pytest
from pytest import approx

from ecsgame import Box, Character, Circle, Collider, Jumping, Position, Rotation, Segment, Tween, Velocity
from tests.walking import Stage


def ride(*components, **options):
    stage = Stage(Jumping(100))
    platform = stage.block(-60, 0, 60, 10, Velocity(), **options)
    stage.world.step(2)
    stage.world.add(platform, *components)
    return stage, platform


@pytest.mark.parametrize("one_way", [False, True])
@pytest.mark.parametrize(("x", "y"), [(90, 0), (0, -120), (0, 300), (-70, -50), (2400, 0), (0, -900)])
def test_a_platform_carries_it(x, y, one_way):
    stage, _ = ride(Velocity(x, y), one_way=one_way)
    trail = stage.run(0, 60)
    assert trail == [(approx(x * t / 60), approx(y * t / 60, abs=1e-6), "idle") for t in range(1, 61)]


def test_it_walks_on_a_platform_as_on_the_ground():
    stage, _ = ride(Velocity(-100, 40))
    assert stage.run(50, 60)[-1] == (approx(-50), approx(40), "run")


@pytest.mark.parametrize(("path", "end"), [("Position.x", (-80, 0)), ("Position.y", (0, -80))])
def test_a_tweened_platform_carries_it(path, end):
    stage, _ = ride(Tween(path, by=-80, duration=1), one_way=True)
    trail = stage.run(0, 65)
    assert trail[-1][:2] == approx(end)
    assert {state for _, _, state in trail} == {"idle"}


def test_a_platform_that_teleports_leaves_it_behind():
    stage, platform = ride()
    stage.world.get(platform, Position).x += 50
    assert stage.run(0, 1)[0][0] == 0


def test_a_turning_wheel_carries_it_round():
    stage = Stage(shape=Circle(10))
    stage.world.spawn(Position(0, 200), Collider(Circle(200)), Rotation(spin=10))
    trail = stage.run(0, 60)
    assert trail[-1] == (approx(200 * 0.1736, abs=1), approx(3, abs=0.5), "idle")


@pytest.mark.parametrize(("x", "y"), [(200, 0), (0, -200)])
def test_a_jump_takes_the_speed_of_the_platform_with_it(x, y):
    stage, platform = ride(Velocity(x, y))
    stage.world.step(3)
    stage.input.press("jump")
    heights = []
    for _ in range(60):
        stage.world.step()
        heights.append(stage.world.get(platform, Position).y - 5 - stage.feet[1])
    assert max(heights) == approx(100, abs=4)
    assert stage.character.floor == platform
    assert stage.feet[0] == approx(stage.world.get(platform, Position).x, abs=0.01)


def test_a_wall_scrapes_it_off_a_platform():
    stage, _ = ride(Velocity(120, 0))
    stage.block(30, -100, 50, -5)
    trail = stage.run(0, 60)
    assert max(x for x, y, _ in trail if y < 1) == approx(20)
    assert trail[-1][2] == "fall"


@pytest.mark.parametrize("one_way", [False, True])
def test_a_lift_picks_it_up_from_the_ground(one_way):
    stage = Stage()
    stage.floor()
    lift = stage.block(-30, 20, 30, 24, Velocity(0, -420), one_way=one_way)
    assert stage.run(0, 60)[-1] == (0, approx(-400), "idle")
    assert stage.character.floor == lift


def test_a_ram_pushes_it_and_crushes_it_once_but_never_through_the_wall():
    stage = Stage()
    stage.floor()
    stage.world.spawn(Position(), Collider(Segment((70, -100), (70, 0))))
    ram = stage.block(-120, -100, -20, 0, Velocity(60, 0))
    crushed = stage.heard("crushed")
    assert stage.run(0, 60)[-1] == (approx(50), approx(0), "idle")
    assert not crushed
    assert max(x for x, _, _ in stage.run(0, 30)) == approx(60, abs=0.02)
    assert [(event.entity, event.data["by"]) for event in crushed] == [(stage.hero, ram)]


def test_it_rides_another_character():
    stage = Stage(feet=(0, -20))
    stage.floor()
    stage.world.spawn(Position(0, -10), Collider(Box(40, 20)), Character(), Velocity(60, 0))
    assert stage.run(0, 60)[-1] == (approx(60, abs=2), approx(-20), "idle")


@pytest.mark.parametrize("plank", [Box(200, 10), Segment((-100, -5), (100, -5))], ids=repr)
@pytest.mark.parametrize("shape", [Box(20, 40), Circle(12)], ids=repr)
def test_it_jumps_up_through_a_one_way_platform_and_drops_back(plank, shape):
    stage = Stage(Jumping(100), shape=shape)
    stage.floor()
    for y in (-25, -65):
        stage.world.spawn(Position(0, y), Collider(plank, one_way=True))
    stage.input.press("jump")
    assert stage.highest(60) == approx(100, abs=0.2)
    for height in (70, 30, 0, 0):
        assert stage.run(0, 30)[-1] == (0, approx(-height), "idle")
        stage.input.press("down")
        stage.input.release("down")


def test_a_one_way_platform_is_open_from_the_side_and_to_a_jump_that_falls_short():
    stage = Stage(Jumping(20))
    stage.floor()
    stage.block(50, -30, 300, -20, one_way=True)
    assert stage.run(120, 60)[-1] == (approx(120), approx(0), "run")
    stage.input.press("jump")
    assert stage.run(0, 60)[-1] == (approx(120), approx(0), "idle")


def test_it_walks_up_a_one_way_slope_and_drops_through_it():
    stage = Stage()
    stage.floor()
    stage.ramp(50, 200, 45, one_way=True)
    assert stage.run(120, 60)[-1] == (approx(120), approx(-80), "run")
    stage.character.drop()
    assert stage.run(0, 60)[-1] == (approx(120), approx(0), "idle")


@pytest.mark.parametrize("speed", [-200, 400])
def test_it_drops_through_a_moving_platform(speed):
    stage, platform = ride(Velocity(0, speed), one_way=True)
    stage.world.step(3)
    stage.input.press("down")
    stage.world.step(30)
    assert stage.feet[1] > stage.world.get(platform, Position).y + 100
