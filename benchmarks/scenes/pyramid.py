"""Pyramids of boxes that are not allowed to sleep. The peers are timed on their bare step."""

from collections.abc import Iterable, Iterator
from itertools import count as count_from
from itertools import islice
from math import dist
from typing import TYPE_CHECKING

from benchmarks.scene import TICK, Peer, Scene, Trial, require

if TYPE_CHECKING:
    from ecsgame import World

BASE = 40
BOXES = BASE * (BASE + 1) // 2
SIDE = 20
GRAVITY = 200
FRICTION = 0.6
# From one pyramid to the next, in pixels.
PITCH = (BASE + 5) * SIDE
PIXELS_A_METRE = 20

Point = tuple[float, float]


def starts(count: int) -> Iterator[Point]:
    """Row by row from the ground, which is at y = 0, and then pyramid by pyramid."""
    places = (
        (pyramid * PITCH + (column + row / 2 + 3) * SIDE, -(row + 0.5) * SIDE)
        for pyramid in count_from()
        for row in range(BASE)
        for column in range(BASE - row)
    )
    return islice(places, count)


def ground_width(count: int) -> float:
    return PITCH * (count // BOXES + 1)


def check_standing(places: Iterable[Point], count: int, most_drift: float = SIDE) -> str:
    drift = max(map(dist, places, starts(count)))
    require(0 < drift <= most_drift, f"the worst box moved {drift:.2f} px")
    return f"worst box moves {drift:.1f} px"


def world_of(count: int) -> "World":
    from ecsgame import Body, Box, Collider, Position, World

    world = World(gravity=(0, GRAVITY), sleeping=False)
    width = ground_width(count)
    world.spawn(Position(width / 2, SIDE), Collider(Box(width, 2 * SIDE), friction=FRICTION))
    for x, y in starts(count):
        world.spawn(Position(x, y), Collider(Box(SIDE, SIDE), friction=FRICTION), Body())
    return world


def ours(count: int) -> Trial:
    from ecsgame import Body, Position

    world = world_of(count)

    def check(ticks: int) -> str:
        boxes = [parts for _, parts in world.query(Position, Body)]
        require(not any(body.asleep for _, body in boxes), "a box fell asleep")
        return check_standing([(at.x, at.y) for at, _ in boxes], count, most_drift=2)

    return Trial(world.step, check)


def with_pymunk(count: int) -> Trial:
    import pymunk

    space = pymunk.Space()
    space.gravity = (0, GRAVITY)
    shapes = [pymunk.Poly.create_box_bb(space.static_body, pymunk.BB(0, 0, ground_width(count), 2 * SIDE))]
    bodies = []
    for place in starts(count):
        body = pymunk.Body(1, pymunk.moment_for_box(1, (SIDE, SIDE)))
        body.position = place
        bodies.append(body)
        shapes.append(pymunk.Poly.create_box(body, (SIDE, SIDE)))
    for shape in shapes:
        shape.friction = FRICTION**0.5  # pymunk multiplies the two
    space.add(*bodies, *shapes)
    return Trial(lambda: space.step(TICK), lambda _: check_standing([it.position for it in bodies], count))


def with_box2d(count: int) -> Trial:
    import pyb2d3 as box2d

    metre, width = PIXELS_A_METRE, ground_width(count)
    world = box2d.World(gravity=(0, GRAVITY / metre))
    world.sleeping_enabled = False
    rough = box2d.shape_def(material=box2d.surface_material(friction=FRICTION))
    ground = world.create_static_body(position=(width / 2 / metre, SIDE / metre))
    ground.create_shape(rough, box2d.box(width / 2 / metre, SIDE / metre))
    bodies = [world.create_dynamic_body(position=(x / metre, y / metre)) for x, y in starts(count)]
    for body in bodies:
        body.create_shape(rough, box2d.box(SIDE / 2 / metre, SIDE / 2 / metre))

    def check(ticks: int) -> str:
        require(all(it.awake for it in bodies), "a box fell asleep")
        return check_standing([(it.position.x * metre, it.position.y * metre) for it in bodies], count)

    return Trial(lambda: world.step(TICK, 4), check)


SCENE = Scene(
    "a pyramid of 820 boxes, sleep off",
    ours,
    BOXES,
    [Peer("pymunk", with_pymunk, 1), Peer("Box2D", with_box2d, 1)],
    scaling=10 * BOXES,
)
