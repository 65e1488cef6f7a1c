import pytest
from pytest import approx

from ecsgame import Body, Box, Circle, Collider, Position, Steering, Tags, Velocity
from ecsgame.testing import record_contacts
from tests.walking import Stage


def crate(stage, x, y, **options):
    entity = stage.world.spawn(Position(x, y), Collider(Box(30, 30)), Body(**options), Tags("crate"))
    return stage.world.get(entity, Position)


@pytest.mark.parametrize("acceleration", [None, 2400])
def test_it_pushes_a_crate_up_to_a_thin_wall_and_no_farther(acceleration):
    stage = Stage(Steering(200, axes="x", acceleration=acceleration))
    stage.floor()
    stage.block(400, -100, 402, 0)
    position = crate(stage, 60, -15)
    log = record_contacts(stage.world, ("hero", "crate"))
    stage.input.press("right")
    stage.world.step(40)
    start = position.x
    for _ in range(60):
        stage.world.step()
        assert stage.character.state == "run"
    assert position.x - start == approx(200, rel=0.1)
    stage.world.step(300)
    assert (stage.feet[0], position.x, position.y) == approx((360, 385, -15), abs=0.5)
    assert [contact.phase for contact in log] == ["begin"]


@pytest.mark.parametrize(("strength", "moves"), [(20_000, False), (60_000, True)])
def test_a_heavy_crate_takes_strength(strength, moves):
    stage = Stage(strength=strength)
    stage.floor()
    position = crate(stage, 30, -15, mass=30)
    stage.run(100, 120)
    assert position.x > 150 if moves else position.x < 35


def test_a_body_that_loses_its_velocity_within_the_tick_is_only_a_wall():
    stage = Stage(Velocity(600, 0), gravity=0)
    crate(stage, 30, -20)
    (entity,) = stage.world.tagged("crate")
    stage.world.add_system(lambda world, dt: world.remove(entity, Velocity), stage="physics")
    stage.world.step()
    assert (stage.feet[0], stage.velocity.x) == approx((5, 0))


def test_it_lands_on_a_crate_without_sinking_it():
    stage = Stage(feet=(0, -900))
    stage.floor()
    position = crate(stage, 0, -15)
    assert max(y for _, y, _ in stage.run(0, 120)) == approx(-30, abs=0.1)
    assert (position.x, position.y, stage.character.state) == (
        approx(0, abs=0.1),
        approx(-15, abs=0.1),
        "idle",
    )


def test_a_crate_rests_on_its_head_until_it_walks_away():
    stage = Stage()
    stage.floor()
    position = crate(stage, 0, -100)
    stage.run(0, 120)
    assert (position.y, stage.feet[1]) == approx((-55, 0), abs=0.1)
    stage.run(300, 90)
    assert position.y == approx(-15, abs=0.1)


def test_a_ball_bounces_off_it_without_moving_it_and_can_be_kicked():
    stage = Stage(gravity=0)
    collider = Collider(Circle(10), restitution=1)
    ball = stage.world.spawn(Position(60, -20), Velocity(-50, 0), collider, Body())
    assert stage.run(0, 60)[-1][0] == 0
    assert stage.world.get(ball, Velocity).x == approx(50)
    stage.run(150, 60)
    assert stage.world.get(ball, Velocity).x == approx(250)
