"""Circles and polygons tumble in a square drum that turns. The peers are timed on their bare step."""

from collections.abc import Iterable, Iterator
from math import ceil, cos, dist, radians, sin, sqrt, tau
from random import Random

from benchmarks.scene import TICK, Peer, Scene, Trial, require

RADIUS = 8
# Between the places in which the pieces start. They then fill under a third of the drum.
PITCH = 3 * RADIUS
WALL = 40
GRAVITY = 400
FRICTION = 0.6
# Degrees a second.
SPIN = 25
PIXELS_A_METRE = 20

Point = tuple[float, float]


def half_side(count: int) -> float:
    return (ceil(sqrt(count)) + 1) * PITCH / 2


def pieces(count: int) -> Iterator[tuple[Point, list[Point]]]:
    """Where each starts, and its corners. Half are circles, which have none, and the rest have 3 to 6."""
    random, columns = Random(0), ceil(sqrt(count))
    for index in range(count):
        x, y = ((it - (columns - 1) / 2) * PITCH + random.uniform(-2, 2) for it in divmod(index, columns))
        sides, turn = random.choice([0, 0, 0, 0, 3, 4, 5, 6]), random.uniform(0, tau)
        angles = [turn + tau * corner / sides for corner in range(sides)]
        yield (x, y), [(RADIUS * cos(angle), RADIUS * sin(angle)) for angle in angles]


def walls(count: int) -> list[list[Point]]:
    """The corners of each, from the axle."""
    near, far = half_side(count), half_side(count) + WALL
    wall = [(-far, near), (far, near), (far, far), (-far, far)]
    return [wall, [(-y, x) for x, y in wall], [(-x, -y) for x, y in wall], [(y, -x) for x, y in wall]]


def check_tumbled(places: Iterable[Point], count: int, ticks: int) -> str:
    """All are in the drum, they have fallen, and none is sunk in another."""
    now, angle = list(places), radians(SPIN * ticks * TICK)
    turned = [(x * cos(angle) + y * sin(angle), y * cos(angle) - x * sin(angle)) for x, y in now]
    require(len(now) == count, "a piece is missing")
    require(all(max(abs(x), abs(y)) < half_side(count) for x, y in turned), "a piece has left the drum")
    fallen = sum(y - start[1] for (_, y), (start, _) in zip(now, pieces(count), strict=True)) / count
    require(
        fallen > min(GRAVITY * (ticks * TICK) ** 2 / 8, half_side(count) / 4), "the pieces have not fallen"
    )
    circles = sorted(at for at, (_, corners) in zip(now, pieces(count), strict=True) if not corners)
    gaps = (dist(a, b) for i, a in enumerate(circles) for b in circles[i + 1 : i + 60])
    overlap = max(2 * RADIUS - min(gaps), 0)
    require(overlap < RADIUS, f"two circles overlap by {overlap:.1f} px")
    return f"worst overlap of two circles {overlap:.1f} px"


def ours(count: int) -> Trial:
    from ecsgame import Body, Circle, Collider, Polygon, Position, Rotation, World

    world = World(gravity=(0, GRAVITY))
    for corners in walls(count):
        world.spawn(Position(), Rotation(spin=SPIN), Collider(Polygon(corners), friction=FRICTION))
    for at, corners in pieces(count):
        shape = Polygon(corners) if corners else Circle(RADIUS)
        world.spawn(Position(*at), Collider(shape, friction=FRICTION), Body(density=1))

    def check(ticks: int) -> str:
        return check_tumbled([(at.x, at.y) for _, (at, _) in world.query(Position, Body)], count, ticks)

    return Trial(world.step, check)


def with_box2d(count: int) -> Trial:
    import pyb2d3 as box2d

    metre = PIXELS_A_METRE
    world = box2d.World(gravity=(0, GRAVITY / metre))
    rough = box2d.shape_def(material=box2d.surface_material(friction=FRICTION))

    def polygon(corners: list[Point]) -> object:
        return box2d.polygon(points=[(x / metre, y / metre) for x, y in corners])

    drum = world.create_kinematic_body(position=(0, 0), angular_velocity=radians(SPIN))
    for corners in walls(count):
        drum.create_shape(rough, polygon(corners))
    bodies = []
    for (x, y), corners in pieces(count):
        bodies.append(world.create_dynamic_body(position=(x / metre, y / metre)))
        bodies[-1].create_shape(rough, polygon(corners) if corners else box2d.circle(radius=RADIUS / metre))

    def check(ticks: int) -> str:
        return check_tumbled([(it.position.x * metre, it.position.y * metre) for it in bodies], count, ticks)

    return Trial(lambda: world.step(TICK, 4), check)


SCENE = Scene(
    "2,000 circles and polygons in a turning drum",
    ours,
    2000,
    [Peer("Box2D", with_box2d, 1)],
    warm_up=180,
    scaling=200,
)
