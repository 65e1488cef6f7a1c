"""Finds a joint's two bodies, and where its anchors are on them."""

from collections.abc import Sequence
from math import isfinite, sqrt
from typing import Any

from ecsgame.core.motion import Position, Rotation
from ecsgame.core.points import as_point, turned
from ecsgame.core.scalars import plain
from ecsgame.core.simulation import Simulation
from ecsgame.errors import InvalidValueError, brief
from ecsgame.features.joints.components import SELF, DistanceJoint, Joint, TargetJoint, WheelJoint
from ecsgame.features.physics.components import Body, Collider
from ecsgame.geometry.shapes import Circle

Point = tuple[float, float]
# x, y and degrees.
Pose = tuple[float, float, float]

ORIGIN: Pose = (0.0, 0.0, 0.0)
DOT = Circle(0)


def pose_of(world: Simulation, entity: int) -> Pose:
    """The origin, for the world and for an entity with no Position."""
    position, rotation = world.try_get(entity, Position), world.try_get(entity, Rotation)
    return ORIGIN if position is None else (position.x, position.y, rotation.angle if rotation else 0.0)


def to_world(pose: Pose, point: Sequence[float]) -> Point:
    x, y = turned(point[0], point[1], pose[2])
    return (pose[0] + x, pose[1] + y)


def to_local(pose: Pose, point: Sequence[float]) -> Point:
    return turned(point[0] - pose[0], point[1] - pose[1], -pose[2])


def distance(start: Sequence[float], end: Sequence[float]) -> float:
    x, y = end[0] - start[0], end[1] - start[1]
    return sqrt(x * x + y * y)


def point_of(name: str, value: Any) -> Point:
    x, y = as_point(value)
    if not (isfinite(x) and isfinite(y)):
        raise InvalidValueError(f"{name} is two finite numbers, not {brief(value)}.")
    return (float(x), float(y))


def anchors_of(joint: Joint, first: Pose, second: Pose) -> tuple[Point, Point]:
    """Where its two ends are in the world, given the poses of its `bodies`."""
    target = joint.target if isinstance(joint, TargetJoint) else None
    return target or to_world(first, joint.frame[:2]), to_world(second, joint.frame[2:4])


def is_placed(joint: Joint) -> bool:
    if joint.placed != _placing(joint):
        return False
    pairs = zip((joint.a, joint.b), filter(None, joint.bodies), strict=False)
    return all(isinstance(given, str) or given == body for given, body in pairs)


def is_name(value: Any) -> bool:
    """Whether it is a tag. Text that a game file made of an entity's id is not."""
    return isinstance(value, str) and value != SELF and not value.isdecimal()


def place(world: Simulation, entity: int, joint: Any, scope: Sequence[int] | None) -> bool:
    """Tags are looked for in `scope`, or else everywhere. Says whether both bodies were found alive."""
    a = _find(world, entity, joint.a, scope, None)
    b = 0 if joint.b is None else _find(world, entity, joint.b, scope, a)
    if a is None or b is None:
        return False
    if a == b:
        raise InvalidValueError(f"a and b are both entity {a}. Join two entities, or one to the world")
    first, second = (a, b) if b else (0, a)
    for body in filter(None, (first, second)):
        if not world.has(body, Position):
            raise InvalidValueError(f"entity {body} has no Position, so it cannot be joined. Set a and b")
    joint.frame = _frame(world, entity, joint, first, second)
    joint.bodies, joint.placed = (first, second), _placing(joint)
    for body in filter(None, joint.bodies):
        if not (world.has(body, Body) or world.has(body, Collider)):
            # Physics follows only what has one or the other.
            world.add(body, Collider(DOT, category=0, collision=0, sensor=True))
    return True


def _placing(joint: Joint) -> tuple[Any, ...]:
    """Ids are left to `bodies`, since an entity gets a new one when it travels to another scene."""
    points = ((name, getattr(joint, name)) for name in joint._PLACING[2:])
    names = [it if isinstance(it, str) else it is None for it in (joint.a, joint.b)]
    return (*names, *(None if it is None else point_of(name, it) for name, it in points))


def _find(
    world: Simulation, own: int, name: Any, scope: Sequence[int] | None, taken: int | None
) -> int | None:
    name = plain(name)
    if not is_name(name):
        if not isinstance(name, int | str) or name == 0:
            raise InvalidValueError(f"a and b are entities or tags, not {brief(name)}")
        entity = own if name == SELF else int(name)
        if not 0 < entity <= world._store.context.ids.last:
            raise InvalidValueError(f"there is no entity {entity}")
        return entity if world.alive(entity) else None
    holders = world.tagged(name) if scope is None else [it for it in scope if name in world.tags(it)]
    holders = [it for it in holders if it != taken and world.has(it, Position) and world.alive(it)]
    if not holders and scope is None:
        raise InvalidValueError(f"nothing else with a Position has the tag {name!r}")
    here = pose_of(world, own if world.has(own, Position) or taken is None else taken)
    return min(holders, key=lambda it: (it == own, distance(here, pose_of(world, it))), default=None)


def _frame(world: Simulation, entity: int, joint: Any, first: int, second: int) -> tuple[float, ...]:
    own, pose_a, pose_b = pose_of(world, entity), pose_of(world, first), pose_of(world, second)

    def point(name: str, default: Sequence[float]) -> Sequence[float]:
        value = getattr(joint, name, None)
        return default[:2] if value is None else to_world(own, point_of(name, value))

    here = own if world.has(entity, Position) and not isinstance(joint, WheelJoint) else pose_b
    if not isinstance(joint, DistanceJoint):
        at_a = at_b = point("at", here)
    elif first:
        at_a, at_b = point("at_a", pose_a), point("at_b", pose_b)
    else:
        at_a, at_b = point("at_b", here), point("at_a", pose_b)
    axis = point_of("axis", getattr(joint, "axis", (1, 0)))
    length = distance((0, 0), axis)
    if not 0 < length < 1e150:
        raise InvalidValueError(f"axis is a direction such as (0, 1), not {axis}")
    axis = turned(axis[0] / length, axis[1] / length, own[2] - pose_a[2])
    if isinstance(joint, DistanceJoint):
        # It has no axis, so its first length is kept there.
        axis = (distance(at_a, at_b), 0.0)
    return (*to_local(pose_a, at_a), *to_local(pose_b, at_b), *axis, pose_b[2] - pose_a[2])


def length_of(joint: DistanceJoint) -> float:
    return joint.frame[4] if joint.length is None else joint.length
