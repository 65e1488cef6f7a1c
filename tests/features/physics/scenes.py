"""Bodies, rooms and recorders that the physics tests share."""

from math import ceil, pi, sqrt
from random import Random

from ecsgame import Body, Box, Circle, Collider, Position, Rotation, Segment, Tags, Velocity, World

ELASTIC = {"restitution": 1, "friction": 0}
EVERY_MOMENT = ("begin", "pre_solve", "post_solve", "separate")


def collider(shape, **options):
    """Frictionless, and reported to every listener, unless told otherwise."""
    return Collider(shape, **{"friction": 0, "contact": 1} | options)


def obstacle(world, shape, at=(0, 0), velocity=None, angle=0, tag="obstacle", **options):
    moving = [Velocity(*velocity)] if velocity else []
    return world.spawn(Position(*at), Rotation(angle), Tags(tag), collider(shape, **options), *moving)


def body(world, shape, at=(0, 0), velocity=(0, 0), angle=0, tag="body", mass=1, fixed=False, **options):
    entity = obstacle(world, shape, at, velocity, angle, tag, **options)
    world.add(entity, Body(mass=mass, fixed_rotation=fixed))
    return entity


def floor(world, **options):
    """Its top is at y = 0."""
    return obstacle(world, Box(10_000, 40), (0, 20), tag="floor", **options)


def room(world, side, **options):
    corners = [(0, 0), (side, 0), (side, side), (0, side)]
    for i in range(4):
        obstacle(world, Segment(corners[i - 1], corners[i]), tag="wall", **options)


def gas(count):
    """Elastic balls that cover a fifth of a closed room. Returns the world, the balls and the side."""
    world, random = World(), Random(1)
    side, columns = sqrt(count * pi * 16 / 0.2), ceil(sqrt(count))
    room(world, side, **ELASTIC)
    places = [
        ((i % columns + 0.5) * side / columns, (i // columns + 0.5) * side / columns) for i in range(count)
    ]
    speeds = [(random.uniform(-100, 100), random.uniform(-100, 100)) for _ in places]
    return (
        world,
        [body(world, Circle(4), *start, **ELASTIC) for start in zip(places, speeds, strict=True)],
        side,
    )


def pyramid(base, sleeping=True):
    world = World(gravity=(0, 200), sleeping=sleeping)
    floor(world, friction=0.6)
    places = [(20 * i + 10 * row, -10 - 20 * row) for row in range(base) for i in range(base - row)]
    return world, [body(world, Box(20, 20), at, friction=0.6) for at in places]


def jumble(seed=0, count=14):
    """Every kind of shape falling into a room with a paddle wheel and a sensor in it."""
    world, random = World(gravity=(0, 600), seed=seed), Random(seed)
    room(world, 200, friction=0.6)
    world.spawn(Position(150, 60), Rotation(spin=120), Collider(Box(60, 6)))
    obstacle(world, Circle(30), (60, 120), sensor=True)
    shapes = [Circle(8), Box(20, 14), Segment((-8, 0), (10, 4), 4)]
    for i in range(count):
        at, speed = (20 + 26 * (i % 4), 20 + 26 * (i // 4)), (random.uniform(-300, 300), 0)
        body(world, shapes[i % 3], at, speed, random.uniform(0, 90), friction=0.5, restitution=i % 2 * 0.4)
    return world


def place(world, entity):
    position = world.get(entity, Position)
    return (position.x, position.y)


def speed(world, entity):
    velocity = world.get(entity, Velocity)
    return (velocity.x, velocity.y)


def asleep(world, *entities):
    return all(world.get(entity, Body).asleep for entity in entities)


def listen(world, moments=("begin", "separate"), **options):
    """A list that gains (moment, a, b) at each of those moments."""
    heard = []
    callbacks = {it: lambda contact, it=it: heard.append((it, contact.a, contact.b)) for it in moments}
    world.on_contact(**callbacks, **options)
    return heard
