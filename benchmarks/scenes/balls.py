"""Elastic, frictionless balls that cover a fifth of a closed box, with no gravity.

The peers are timed on their bare step, with nothing read back into Python.
"""

from collections.abc import Iterable, Iterator
from math import ceil, pi, sqrt
from random import Random

from benchmarks.flights import Flight
from benchmarks.scene import TICK, Peer, Scene, Trial, require

RADIUS = 4
COVERED = 0.2
TOP_SPEED = 100
WALL = 40
# Box2D is tuned for metres.
PIXELS_A_METRE = 20


def side_for(count: int) -> float:
    return sqrt(count * pi * RADIUS**2 / COVERED)


def starts(count: int) -> Iterator[Flight]:
    """A shaken grid, in random order as in a gas that has had time to mix."""
    random, columns = Random(0), ceil(sqrt(count))
    pitch = side_for(count) / columns
    play = pitch / 2 - RADIUS
    for cell in random.sample(range(columns**2), count):
        x, y = ((index + 0.5) * pitch + random.uniform(-play, play) for index in divmod(cell, columns))
        yield x, y, random.uniform(-TOP_SPEED, TOP_SPEED), random.uniform(-TOP_SPEED, TOP_SPEED)


def walls(count: int) -> list[tuple[float, float, float, float]]:
    """The centre, width and height of each."""
    side = side_for(count)
    ends, long = (-WALL / 2, side + WALL / 2), side + 2 * WALL
    return [(end, side / 2, WALL, long) for end in ends] + [(side / 2, end, long, WALL) for end in ends]


def check_gas(balls: Iterable[Flight], count: int, ticks: int, least_energy: float = 0) -> str:
    pairs = list(zip(starts(count), balls, strict=True))
    side = side_for(count)
    require(all(0 < now[0] < side and 0 < now[1] < side for _, now in pairs), "a ball has escaped")
    # Walls only flip a speed's sign. A ball meets another about three times a second.
    struck = sum(abs(abs(now[2]) - abs(start[2])) > 0.01 for start, now in pairs) / count
    require(struck > 0.5 * min(1, ticks * TICK), f"only {struck:.0%} of the balls met another")
    before, after = (sum(it[2] ** 2 + it[3] ** 2 for it in balls) for balls in zip(*pairs, strict=True))
    require(least_energy < after / before < 1.02 or not least_energy, f"{after / before:.0%} of the energy")
    return f"keeps {after / before:.0%} of its energy in {ticks} ticks"


def ours(count: int) -> Trial:
    from ecsgame import Body, Box, Circle, Collider, Position, Velocity, World

    world = World(size=(side_for(count), side_for(count)))
    for x, y, width, height in walls(count):
        world.spawn(Position(x, y), Collider(Box(width, height), restitution=1, friction=0))
    for x, y, across, down in starts(count):
        collider = Collider(Circle(RADIUS), restitution=1, friction=0)
        world.spawn(Position(x, y), Velocity(across, down), collider, Body())

    def check(ticks: int) -> str:
        balls = [(at.x, at.y, speed.x, speed.y) for _, (at, speed) in world.query(Position, Velocity)]
        return check_gas(balls, count, ticks, least_energy=0.98)

    return Trial(world.step, check)


def with_pymunk(count: int) -> Trial:
    import pymunk

    space = pymunk.Space()
    space.use_spatial_hash(5 * RADIUS, 10 * count)
    shapes: list[pymunk.Shape] = []
    for x, y, width, height in walls(count):
        corners = pymunk.BB(x - width / 2, y - height / 2, x + width / 2, y + height / 2)
        shapes.append(pymunk.Poly.create_box_bb(space.static_body, corners))
    bodies = []
    for x, y, across, down in starts(count):
        body = pymunk.Body(1, pymunk.moment_for_circle(1, 0, RADIUS))
        body.position, body.velocity = (x, y), (across, down)
        bodies.append(body)
        shapes.append(pymunk.Circle(body, RADIUS))
    for shape in shapes:
        shape.elasticity = 1
    space.add(*bodies, *shapes)

    def check(ticks: int) -> str:
        return check_gas([(*it.position, *it.velocity) for it in bodies], count, ticks)

    return Trial(lambda: space.step(TICK), check)


def with_box2d(count: int) -> Trial:
    import pyb2d3 as box2d

    metre = PIXELS_A_METRE
    world = box2d.World(gravity=(0, 0), restitution_threshold=0)
    elastic = box2d.shape_def(material=box2d.surface_material(restitution=1, friction=0))
    for x, y, width, height in walls(count):
        wall = world.create_static_body(position=(x / metre, y / metre))
        wall.create_shape(elastic, box2d.box(width / 2 / metre, height / 2 / metre))
    bodies = []
    for start in starts(count):
        x, y, across, down = (value / metre for value in start)
        bodies.append(world.create_dynamic_body(position=(x, y), linear_velocity=(across, down)))
        bodies[-1].create_shape(elastic, box2d.circle(radius=RADIUS / metre))

    def check(ticks: int) -> str:
        motions = [(it.position, it.linear_velocity) for it in bodies]
        balls = [(at.x * metre, at.y * metre, speed.x * metre, speed.y * metre) for at, speed in motions]
        return check_gas(balls, count, ticks)

    return Trial(lambda: world.step(TICK, 1), check)  # more sub-steps only help stacks


SCENE = Scene(
    "10,000 elastic balls cover 20% of a box",
    ours,
    10_000,
    [Peer("pymunk", with_pymunk, 5), Peer("Box2D", with_box2d, 1)],
    warm_up=60,
    scaling=1000,
)
