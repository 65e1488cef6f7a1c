"""Sweeps a fast collider along both legs of a move that wraps round the world."""

from ecsgame.core.kinds import Point
from ecsgame.core.motion import Position, Rotation, Velocity
from ecsgame.core.simulation import Simulation
from ecsgame.features.characters.components import Character
from ecsgame.features.physics.components import Body, Collider
from ecsgame.features.physics.space import Space
from ecsgame.features.physics.system import physics_of
from ecsgame.geometry.vec import Vec

# How far up the normal of a one-way collider must point for it to be solid: within 60 degrees.
ONE_WAY_NORMAL = 0.5


def sweep_wrap(world: Simulation, entity: int, end: Point, seconds: float) -> Point:
    """The entity is still outside, and came back in `seconds` ago on its way to `end`. Returns where it ends.

    What is stopped on the way is left touching the obstacle, and meets it in the next tick.
    """
    physics = physics_of(world)
    if physics is None:
        return end
    x, y = world.get(entity, Position)
    speed_x, speed_y = world.get(entity, Velocity)
    move = (speed_x * seconds, speed_y * seconds)
    entry = (end[0] - move[0], end[1] - move[1])
    free = _free_share(world, physics.space, entity, entry, move)
    if free < 1:
        end = (entry[0] + move[0] * free, entry[1] + move[1] * free)
    physics.space.record_move(entity, [None, (x - move[0], y - move[1]), None, entry, end], 0.0, [])
    return end


def _free_share(world: Simulation, space: Space, entity: int, start: Point, move: Point) -> float:
    collider = world.get(entity, Collider)
    free, passed = 1.0, {entity}
    if not collider.sensor and (world.has(entity, Body) or world.has(entity, Character)):
        angle = _angle(world, entity)
        for part in collider.shape._convex_parts():
            while hit := space.query.aim(part, start, angle, collider.collision, None, False, passed).cast(
                move
            ):
                upward = -Vec(*hit.normal).rotated(-_angle(world, hit.entity)).y
                if upward >= ONE_WAY_NORMAL or not world.get(hit.entity, Collider).one_way:
                    free = min(free, hit.fraction)
                    break
                passed.add(hit.entity)
    return free


def _angle(world: Simulation, entity: int) -> float:
    rotation = world.try_get(entity, Rotation)
    return 0.0 if rotation is None else rotation.angle
