"""Forces and impulses that a game applies to its bodies."""

from math import degrees, isfinite, radians

from ecsgame.core.kinds import Point
from ecsgame.core.motion import Position, Rotation, Velocity
from ecsgame.core.simulation import Simulation
from ecsgame.errors import InvalidValueError
from ecsgame.features.physics.components import Body, Collider
from ecsgame.features.physics.family import Limbs, whole_shape
from ecsgame.geometry.outline import Solid, solid_of
from ecsgame.geometry.shapes import Circle
from ecsgame.maths import cos, sin


def apply_force(world: Simulation, entity: int, force: Point, at: Point | None) -> None:
    body = world.get(entity, Body)
    x, y = _finite("a force", force)
    body.torque += _twist(world, entity, x, y, at)
    body.force_x += x
    body.force_y += y


def apply_impulse(world: Simulation, entity: int, impulse: Point, at: Point | None) -> None:
    body, velocity, solid = world.get(entity, Body), world.get(entity, Velocity), _solid(world, entity)
    x, y = _finite("an impulse", impulse)
    mass = body.mass if body.density is None else body.density * solid.area
    if not mass > 0:
        raise InvalidValueError(f"entity {entity} has a mass of {mass:g}. Give its Body one above 0.")
    inertia = mass * solid.gyration if body.inertia is None else body.inertia
    if inertia > 0 and not body.fixed_rotation:
        world.get(entity, Rotation).spin += degrees(_twist(world, entity, x, y, at) / inertia)
    velocity.x += x / mass
    velocity.y += y / mass


def _twist(world: Simulation, entity: int, x: float, y: float, at: Point | None) -> float:
    """The moment of (x, y), applied at a point in the world, about the centre of mass."""
    if at is None:
        return 0.0
    at_x, at_y = _finite("the point of a push", at)
    position, solid = world.get(entity, Position), _solid(world, entity)
    angle = radians(world.get(entity, Rotation).angle)
    arm_x = at_x - position.x - (cos(angle) * solid.centre_x - sin(angle) * solid.centre_y)
    arm_y = at_y - position.y - (sin(angle) * solid.centre_x + cos(angle) * solid.centre_y)
    return float(arm_x * y - arm_y * x)


def _solid(world: Simulation, entity: int) -> Solid:
    return solid_of(whole_shape(world.try_get(entity, Collider), world.try_get(entity, Limbs)) or Circle(0))


def _finite(what: str, pair: Point) -> Point:
    if len(pair) != 2 or not all(map(isfinite, pair)):
        raise InvalidValueError(f"{what} is two finite numbers, not {pair!r}.")
    return pair
