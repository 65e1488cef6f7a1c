import pytest

from ecsgame import FollowPointer, Position, Steering, Velocity, World
from ecsgame.systems import FollowPointerSystem, MovementSystem, SteeringSystem


def test_a_diagonal_is_no_faster():
    world = World(systems=[SteeringSystem(), MovementSystem()])
    hero = world.spawn(Position(), Steering(100))
    world.input.press("key.up")
    world.input.press("key.right")
    world.step(60)
    assert (world.get(hero, Position).x, world.get(hero, Position).y) == pytest.approx(
        (70.71, -70.71), abs=0.01
    )


def test_one_axis_with_acceleration_leaves_the_other_alone():
    world = World(systems=[SteeringSystem()])
    hero = world.spawn(Velocity(0, 7), Steering(100, axes="x", acceleration=120))
    world.input.press("left")
    world.step(30)
    assert world.get(hero, Velocity).x == pytest.approx(-60)
    world.step(30)
    assert world.get(hero, Velocity) == Velocity(-100, 7)


def test_following_waits_for_the_pointer_and_goes_through_the_view():
    world = World(systems=[FollowPointerSystem()])
    plane = world.spawn(Position(200, 200), FollowPointer())
    paddle = world.spawn(Position(200, 200), FollowPointer(axes="x"))
    world.step()
    assert world.get(plane, Position) == Position(200, 200)
    world.view.left, world.view.zoom = 1000, 2
    world.input.move_pointer(100, 50)
    world.step()
    assert (world.get(plane, Position), world.get(paddle, Position)) == (
        Position(1050, 25),
        Position(1050, 200),
    )


def test_a_still_pointer_yields_to_steering():
    world = World()
    paddle = world.spawn(Position(), FollowPointer(), Steering(60))
    world.input.move_pointer(100, 0)
    world.input.press("right")
    world.step(10)
    assert world.get(paddle, Position).x == pytest.approx(110)
