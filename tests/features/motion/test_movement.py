import pytest

from ecsgame import Acceleration, EcsGameError, Position, Rotation, Velocity, World
from ecsgame.systems import MovementSystem


@pytest.mark.parametrize("tick_rate", [30, 60, 144])
def test_velocity_spin_and_acceleration_are_per_second(tick_rate):
    world = World(systems=[MovementSystem()], tick_rate=tick_rate)
    ship = world.spawn(Position(0, 0), Velocity(120, -5), Rotation(10, 90))
    stone = world.spawn(Position(), Acceleration(0, 100))
    world.step(tick_rate)
    assert (world.get(ship, Position).x, world.get(ship, Position).y) == pytest.approx((120, -5))
    assert world.get(ship, Rotation).angle == pytest.approx(100)
    assert world.get(stone, Velocity).y == pytest.approx(100)
    assert world.get(stone, Position).y == pytest.approx(50 + 50 / tick_rate)


@pytest.mark.parametrize("wrong", [float("nan"), float("inf")])
def test_a_senseless_velocity_names_its_entity_and_can_be_mended(wrong):
    world = World(systems=[MovementSystem()])
    world.spawn(Position(), Velocity())
    ship = world.spawn(Position(5, 5), Velocity(wrong, 0))
    with pytest.raises(EcsGameError, match=f"entity {ship}"):
        world.step()
    world.get(ship, Velocity).x = 60
    world.step()
    assert world.get(ship, Position) == Position(6, 5)


def test_none_in_a_field_is_refused_when_written_or_when_used():
    world = World(systems=[MovementSystem()])
    ship = world.spawn(Position(), Velocity())
    with pytest.raises((TypeError, EcsGameError), match=r"entity 1|real number"):
        world.get(ship, Position).x = None
        world.step()
