"""A solid child's collider is part of its parent's body."""

import pytest

from ecsgame import Body, Box, Circle, Collider, Compound, Parent, Position, Rotation, Tags, Velocity, World
from tests.features.joints.scenes import GRAVITY, angle, at, ball, ground, spin


def child(world, parent, shape, offset, **options):
    return world.spawn(Parent(parent, offset=offset), Collider(shape, **options), Tags("child"))


def test_it_moves_just_as_a_compound_does():
    def tumble(parent_of):
        world = World(gravity=(0, GRAVITY))
        ground(world, 100)
        hammer = parent_of(world)
        world.step()
        world.apply_impulse(hammer, (30, -100), at=(-20, 0))
        world.step(60)
        return (*at(world, hammer), angle(world, hammer))

    def with_a_child(world):
        handle = world.spawn(Position(), Collider(Box(60, 6)), Body(density=0.001))
        child(world, world.spawn(Parent(handle, offset=(20, 0))), Box(14, 30), (17, 0))
        return handle

    whole = Collider(Compound([Box(60, 6), (Box(14, 30), (37, 0))]))
    wanted = tumble(lambda world: world.spawn(Position(), whole, Body(density=0.001)))
    assert tumble(with_a_child) == pytest.approx(wanted)
    assert abs(wanted[2]) > 10


def test_a_body_stands_and_sleeps_on_its_children_until_they_go(tmp_path):
    world = World(gravity=(0, GRAVITY))
    ground(world)
    table = world.spawn(Position(0, -50), Body())
    legs = [child(world, table, Box(10, 20), (x, 30)) for x in (-30, 30)]
    world.step(60)
    assert at(world, table) == pytest.approx((0, -40), abs=0.1)
    assert world.get(table, Body).asleep
    world.save_snapshot(tmp_path / "table.snapshot")
    digests = []
    for _ in range(2):
        for leg in legs:
            world.despawn(leg)
        world.step(30)
        assert at(world, table)[1] > 50
        digests.append(world.digest())
        world.load_snapshot(tmp_path / "table.snapshot")
    assert digests[0] == digests[1]


def test_a_blow_on_it_pushes_the_parent_and_is_reported_with_the_child(world):
    ship, heard = ball(world, radius=10), []
    shield = child(world, ship, Circle(10), (30, 0), restitution=1)
    rock = ball(world, 200, speed=(-610, 0))
    world.add(rock, Tags("rock"))
    world.on_contact(begin=heard.append, between=("child", "rock"))
    world.step(30)
    assert [world.get(it, Velocity).x for it in (ship, rock)] == pytest.approx([-610, 0])
    assert [(it.a, it.b, it.normal) for it in heard] == [(shield, rock, (1, 0))]
    assert spin(world, ship) == 0


def test_a_sensor_is_not(world):
    ship = ball(world, speed=(60, 0))
    child(world, ship, Circle(10), (30, 20), sensor=True)
    world.spawn(Position(60, 20), Rotation(), Collider(Circle(5)))
    world.step(60)
    assert at(world, ship) == pytest.approx((60, 0))
