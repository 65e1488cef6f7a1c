"""Hinged capsules that are not allowed to sleep. Each engine also reports how far its hinges come apart."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import cos, dist, fsum, hypot, pi, radians, sin
from random import Random

from benchmarks.scene import TICK, Peer, Scene, SetUp, Trial, require

GRAVITY = 900
FRICTION = 0.6
PIXELS_A_METRE = 50
LINK = 20

Point = tuple[float, float]
# x, y and radians.
Pose = tuple[float, float, float]
# For each bone: its two ends, its radius, the bone that its first end is hinged to, and the hinge's limits.
BONES = [
    ((0, 0), (0, -12), 6, None, (0, 0)),
    ((0, -12), (0, -30), 7, 0, (-25, 25)),
    ((0, -38), (0, -46), 6, 1, (-35, 35)),
    *[
        bone
        for side, first in ((-1, 3), (1, 7))
        for bone in (
            ((9 * side, -30), (27 * side, -30), 3, 1, (-80, 80)),
            ((27 * side, -30), (45 * side, -30), 3, first, (-10, 130)),
            ((5 * side, 4), (9 * side, 26), 4, 0, (-45, 45)),
            ((9 * side, 26), (9 * side, 48), 3.5, first + 2, (-120, 5)),
        )
    ],
]


@dataclass(frozen=True)
class Capsule:
    centre: Point
    # From the centre to one end.
    half: Point
    radius: float
    mass: float


@dataclass(frozen=True)
class Hinge:
    """Between two capsules, by number. With `a` None, `b` is pinned to the world."""

    a: int | None
    b: int
    at: Point
    limits: tuple[float, float] | None = None


@dataclass
class Rig:
    capsules: list[Capsule] = field(default_factory=list)
    hinges: list[Hinge] = field(default_factory=list)
    walls: list[tuple[Point, Point]] = field(default_factory=list)
    # What to say of the widest that the hinges were open in all, at any tick, in pixels.
    remark: Callable[[float], str] = str

    def arm(self, number: int | None, at: Point) -> Point:
        x, y = (0, 0) if number is None else self.capsules[number].centre
        return (at[0] - x, at[1] - y)

    def trial(self, tick: Callable[[], object], poses: Callable[[], list[Pose]]) -> Trial:
        widest, deepest = [0.0], [0.0]

        def anchor(now: list[Pose], number: int | None, at: Point) -> Point:
            (x, y, turn), (a, b) = (0, 0, 0) if number is None else now[number], self.arm(number, at)
            return (x + a * cos(turn) - b * sin(turn), y + a * sin(turn) + b * cos(turn))

        def measure(ticks: int) -> None:
            now = poses()
            deepest.append(fsum(pose[1] - it.centre[1] for pose, it in zip(now, self.capsules, strict=True)))
            widest.append(
                fsum(dist(anchor(now, it.a, it.at), anchor(now, it.b, it.at)) for it in self.hinges)
            )

        def check(ticks: int) -> str:
            require(max(deepest) / len(self.capsules) > 10, "they have not fallen")
            require(not self.walls or max(y for _, y, _ in poses()) < 20, "one fell through the floor")
            return self.remark(max(widest))

        return Trial(tick, check, measure)


def ragdolls(count: int) -> Rig:
    """They fall in rows of ten into a bin, and pile up."""
    random = Random(1)
    rig = Rig(remark=lambda gaps: f"hinges open {gaps / len(rig.hinges):.3f} px on average, at worst")
    rig.walls = [((-20, -9000), (-20, 20)), ((-20, 20), (1120, 20)), ((1120, 20), (1120, -9000))]
    for doll in range(count):
        x, y, turn = 55 + 110 * (doll % 10), -60 - 112 * (doll // 10), random.uniform(-3, 3)
        first = len(rig.capsules)
        for *ends, radius, parent, limits in BONES:
            start, end = [
                (x + a * cos(turn) - b * sin(turn), y + a * sin(turn) + b * cos(turn)) for a, b in ends
            ]
            half = ((end[0] - start[0]) / 2, (end[1] - start[1]) / 2)
            if parent is not None:
                rig.hinges.append(Hinge(first + parent, len(rig.capsules), start, limits))
            rig.capsules.append(Capsule((start[0] + half[0], start[1] + half[1]), half, radius, radius / 3))
    return rig


def chain(count: int) -> Rig:
    """It is let go from level, and its last link is ten times as heavy as the rest."""
    rig = Rig(remark=lambda gaps: f"stretches {gaps / (count * LINK):.2%} at worst")
    for link in range(count):
        rig.capsules.append(Capsule(((link + 0.5) * LINK, 0), (LINK / 2, 0), 2, 1 + 9 * (link == count - 1)))
        rig.hinges.append(Hinge(link - 1 if link else None, link, (link * LINK, 0)))
    return rig


def ours(rig: Rig) -> Trial:
    from ecsgame import Body, Collider, HingeJoint, Position, Rotation, Segment, World

    world = World(gravity=(0, GRAVITY), sleeping=False)
    for start, end in rig.walls:
        world.spawn(Position(), Collider(Segment(start, end, 20), friction=FRICTION))
    bodies = []
    for it in rig.capsules:
        collider = Collider(Segment((-it.half[0], -it.half[1]), it.half, it.radius), friction=FRICTION)
        bodies.append(world.spawn(Position(*it.centre), collider, Body(mass=it.mass)))
    for hinge in rig.hinges:
        pair = (bodies[hinge.b], None) if hinge.a is None else (bodies[hinge.a], bodies[hinge.b])
        world.spawn(HingeJoint(*pair, at=hinge.at, limits=hinge.limits))
    parts = [(world.get(body, Position), world.get(body, Rotation)) for body in bodies]
    return rig.trial(world.step, lambda: [(at.x, at.y, radians(turn.angle)) for at, turn in parts])


def with_pymunk(rig: Rig) -> Trial:
    import pymunk

    space = pymunk.Space()
    space.gravity = (0, GRAVITY)
    shapes = [pymunk.Segment(space.static_body, start, end, 20) for start, end in rig.walls]
    bodies = [pymunk.Body() for _ in rig.capsules]
    for body, it in zip(bodies, rig.capsules, strict=True):
        body.position = it.centre
        shapes.append(pymunk.Segment(body, (-it.half[0], -it.half[1]), it.half, it.radius))
        shapes[-1].mass = it.mass
    for shape in shapes:
        shape.friction = FRICTION**0.5  # pymunk multiplies the two
    space.add(*bodies, *shapes)
    for hinge in rig.hinges:
        pair = (space.static_body if hinge.a is None else bodies[hinge.a], bodies[hinge.b])
        pivot = pymunk.PivotJoint(*pair, hinge.at)
        pivot.collide_bodies = False
        space.add(pivot)
        if hinge.limits:
            space.add(pymunk.RotaryLimitJoint(*pair, *map(radians, hinge.limits)))
    return rig.trial(lambda: space.step(TICK), lambda: [(*it.position, it.angle) for it in bodies])


def with_box2d(rig: Rig) -> Trial:
    import pyb2d3 as box2d

    def metres(point: Point, sign: int = 1) -> Point:
        return (sign * point[0] / PIXELS_A_METRE, sign * point[1] / PIXELS_A_METRE)

    world = box2d.World(gravity=metres((0, GRAVITY)))
    world.sleeping_enabled = False
    rough = box2d.surface_material(friction=FRICTION)
    ground = world.create_static_body(position=(0, 0))
    for start, end in rig.walls:
        wall = box2d.capsule(metres(start), metres(end), 20 / PIXELS_A_METRE)
        ground.create_shape(box2d.shape_def(material=rough), wall)
    bodies = [world.create_dynamic_body(position=metres(it.centre)) for it in rig.capsules]
    for body, it in zip(bodies, rig.capsules, strict=True):
        capsule = box2d.capsule(metres(it.half, -1), metres(it.half), it.radius / PIXELS_A_METRE)
        area = (4 * hypot(*it.half) + pi * it.radius) * it.radius / PIXELS_A_METRE**2
        body.create_shape(box2d.shape_def(material=rough, density=it.mass / area), capsule)
    for hinge in rig.hinges:
        lower, upper = map(radians, hinge.limits or (0, 0))
        world.create_revolute_joint(
            body_a=ground if hinge.a is None else bodies[hinge.a],
            body_b=bodies[hinge.b],
            local_anchor_a=metres(rig.arm(hinge.a, hinge.at)),
            local_anchor_b=metres(rig.arm(hinge.b, hinge.at)),
            enable_limit=hinge.limits is not None,
            lower_angle=lower,
            upper_angle=upper,
        )

    def poses() -> list[Pose]:
        return [(it.position.x * PIXELS_A_METRE, it.position.y * PIXELS_A_METRE, it.angle) for it in bodies]

    return rig.trial(lambda: world.step(TICK, 4), poses)


def _set_up(engine: Callable[[Rig], Trial], build: Callable[[int], Rig]) -> SetUp:
    return lambda count: engine(build(count))


RAGDOLLS = Scene(
    "100 ragdolls of 11 parts pile up",
    _set_up(ours, ragdolls),
    100,
    [Peer("pymunk", _set_up(with_pymunk, ragdolls)), Peer("Box2D", _set_up(with_box2d, ragdolls), 1)],
    small=10,
    scaling=10,
)
CHAIN = Scene(
    "a chain of 30 links swings a heavy end",
    _set_up(ours, chain),
    30,
    [Peer("pymunk", _set_up(with_pymunk, chain)), Peer("Box2D", _set_up(with_box2d, chain))],
    small=30,
)
