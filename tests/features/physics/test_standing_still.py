"""What has long stood still is not looked at, so each way of changing it must be noticed."""

import pytest

from ecsgame import (
    Acceleration,
    Body,
    Bounds,
    Box,
    Character,
    Circle,
    Collider,
    Parent,
    Position,
    Rotation,
    Velocity,
    World,
    tween,
)

LONG = 60


def write(kind, **fields):
    def change(world, entity):
        for name, value in fields.items():
            setattr(world.get(entity, kind), name, value)

    return change


def move_parent(world, entity):
    world.get(world.get(entity, Parent).entity, Position).y = 100


def turn_parent(world, entity):
    world.get(world.get(entity, Parent).entity, Rotation).angle = 90


def shrink_world(world, entity):
    world.size = (800, 110)


# Each brings a bar at (100, 130) to a ball at (100, 100), given what else the bar needs.
CHANGES = {
    "Position": (write(Position, y=100), None),
    "Velocity": (write(Velocity, y=-600), None),
    "angle": (write(Rotation, angle=90), None),
    "spin": (write(Rotation, spin=1800), None),
    "shape": (write(Collider, shape=Circle(40)), None),
    "Acceleration": (write(Acceleration, y=-30_000), lambda world: Acceleration()),
    "a new Position": (lambda world, entity: world.add(entity, Position(100, 100)), None),
    "a new Collider": (lambda world, entity: world.add(entity, Collider(Circle(40), contact=1)), None),
    "a tween": (lambda world, entity: tween(world, entity, "Position.y", to=100, duration="1 tick"), None),
    "Bounds": (shrink_world, lambda world: Bounds("clamp")),
    "a parent's move": (move_parent, lambda world: Parent(world.spawn(Position(100, 130)))),
    "a parent's turn": (turn_parent, lambda world: Parent(world.spawn(Position(100, 130), Rotation()))),
    "a Character": (write(Velocity, y=-600), lambda world: Character()),
}


@pytest.mark.parametrize("with_a_body", [False, True])
@pytest.mark.parametrize(("change", "extra"), CHANGES.values(), ids=CHANGES)
def test_a_change_to_an_obstacle_is_noticed(change, extra, with_a_body):
    world, met = World(), []
    world.on_contact(begin=met.append)
    world.spawn(Position(100, 100), Collider(Circle(10), contact=1, sensor=True))
    parts = [Position(100, 130), Velocity(), Rotation(), Collider(Box(80, 4), contact=1)]
    bar = world.spawn(*parts, *([extra(world)] if extra else []))
    if with_a_body:
        world.spawn(Position(500, 50), Velocity(1, 0), Collider(Circle(1)), Body())
    world.step(LONG)
    assert met == []
    change(world, bar)
    world.step(3)
    assert len(met) == 1


PRODS = {
    "gravity": lambda world, crate: setattr(world, "gravity", (0, -500)),
    "no sleeping": lambda world, crate: setattr(world, "sleeping", False),
    "gravity_scale": write(Body, gravity_scale=-1),
    "a force": lambda world, crate: world.apply_force(crate, (0, -9000)),
    "an impulse": lambda world, crate: world.apply_impulse(crate, (0, -90)),
    "its mask": write(Collider, collision=0),
    "the floor's going": lambda world, crate: world.despawn(crate - 1),
    "the floor's moving": lambda world, crate: write(Position, y=300)(world, crate - 1),
    "the floor's falling": lambda world, crate: world.add(crate - 1, Body()),
    "a shove": lambda world, crate: world.spawn(
        Position(79, 90), Velocity(200, 0), Collider(Box(20, 19)), Character()
    ),
}


@pytest.mark.parametrize("prod", PRODS.values(), ids=PRODS)
def test_a_long_sleeper_is_woken(prod):
    world = World(gravity=(0, 500))
    world.spawn(Position(100, 110), Collider(Box(200, 20)))
    crate = world.spawn(Position(100, 90), Collider(Box(20, 20)), Body())
    world.step(2 * LONG)
    assert world.get(crate, Body).asleep
    prod(world, crate)
    world.step(2)
    assert not world.get(crate, Body).asleep


def test_a_shared_collider_is_watched_for_all_who_share_it():
    world, shared = World(), Collider(Circle(5), contact=1)
    entities = [world.spawn(Position(x, 0), shared) for x in (0, 100)]
    world.step(LONG)
    shared.shape = Circle(20)
    assert [world.overlapping((x, 15)) for x in (0, 100)] == [[entity] for entity in entities]
