"""A room full of balls, and things that a game might do to one of them at any point of a tick."""

from ecsgame import (
    Acceleration,
    Body,
    Bounds,
    Box,
    Circle,
    Collider,
    Position,
    Rotation,
    Tags,
    Velocity,
    World,
)
from tests.features.physics.scenes import body, obstacle, room

SIDE = 400


def crowd(random, count, **options):
    world = World(**options)
    room(world, SIDE, restitution=0.9)
    obstacle(world, Box(60, 8), (100, 300), velocity=(10, 0))
    for _ in range(count):
        add_ball(world, random)
    return world


def add_ball(world, random, _=None):
    body(
        world,
        Circle(random.choice([2, 4, 4, 9])),
        (random.uniform(10, SIDE - 10), random.uniform(10, SIDE - 10)),
        [random.uniform(-1, 1) * random.choice([2, 100, 100, 900]) for _ in "xy"],
        tag=random.choice(["red", "red", "red", "blue"]),
        mass=random.choice([1, 5]),
        restitution=random.choice([0, 0.7, 1, 1]),
        friction=random.choice([0, 0.5]),
        contact=0,
    )


def write(kind, name, *values):
    return lambda world, random, ball: setattr(world.get(ball, kind), name, random.choice(values))


MEDDLINGS = [
    add_ball,
    write(Position, "x", 50, 200.5, 2e9),
    write(Velocity, "y", 0, -0.0, 300, 3000),
    write(Rotation, "spin", 0, 720),
    write(Rotation, "angle", 45, -0.0),
    write(Body, "mass", 0.5, 20),
    write(Body, "gravity_scale", 0, 2),
    write(Body, "damping", 0, 1),
    write(Collider, "shape", Circle(6), Box(8, 8)),
    write(Collider, "collision", 0, 1),
    write(Collider, "sensor", True, False),
    write(Collider, "restitution", 0, 1),
    lambda world, random, ball: world.despawn(ball),
    lambda world, random, ball: world.remove(ball, Body),
    lambda world, random, ball: world.add(ball, Velocity(30, 40)),
    lambda world, random, ball: world.add(ball, Acceleration(100, 0)),
    lambda world, random, ball: world.add(ball, Bounds("wrap")),
    lambda world, random, ball: world.add(ball, Tags("blue")),
    lambda world, random, ball: world.apply_force(ball, (500, 0)),
    lambda world, random, ball: world.apply_impulse(ball, (0, 50), at=(0, 0)),
    lambda world, random, ball: setattr(world, "gravity", (0, random.choice([0, 200]))),
    lambda world, random, ball: obstacle(world, Circle(50), (200, 200), tag="zone", sensor=True),
    lambda world, random, ball: world.overlapping((200, 200), Circle(80)),
    lambda world, random, ball: world.raycast((1, 1), (SIDE, SIDE)),
    lambda world, random, ball: world.explain(1, ball),
    lambda world, random, ball: world.digest(),
    lambda world, random, ball: [repr(contact) for contact in world.contacts()],
]
