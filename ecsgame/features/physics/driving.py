"""Foresees how children will move with their parents in this tick, so that they carry and strike bodies."""

from math import isfinite, radians

from ecsgame.core.motion import Position, Rotation, Velocity
from ecsgame.core.simulation import Simulation
from ecsgame.features.characters.components import Character
from ecsgame.features.hierarchy.components import Parent
from ecsgame.features.physics.components import Body, Collider
from ecsgame.maths import cos, sin

# Pixels along x and y, and degrees.
Move = tuple[float, float, float]

STILL: Move = (0.0, 0.0, 0.0)


def with_children(world: Simulation, foreseen: dict[int, Move]) -> dict[int, Move]:
    """Adds to the moves of obstacles that are children what their parents will carry them by."""
    if Parent not in world._store.kinds:
        return foreseen
    carried: dict[int, Move] = {}
    for entity, (_, collider) in world.query(Parent, Collider, without=(Body,)):
        line, above = [], entity
        while not collider.sensor and above not in carried and world.alive(above):
            carried[above] = STILL
            if (link := world.try_get(above, Parent)) and isinstance(link.entity, int):
                line.append((above, link))
                above = link.entity
        for child, link in reversed(line):
            if link.entity in carried:
                own = _sum(_own_move(world, link.entity), foreseen.get(link.entity, STILL))
                carried[child] = _carried_by(world, child, link, _sum(own, carried[link.entity]))
    moves = {entity: move for entity, move in carried.items() if isfinite(sum(move))}
    return foreseen | {entity: _sum(move, foreseen.get(entity, STILL)) for entity, move in moves.items()}


def _own_move(world: Simulation, entity: int) -> Move:
    """A character may be stopped, so nothing can count on its Velocity."""
    velocity, rotation = world.try_get(entity, Velocity), world.try_get(entity, Rotation)
    x, y = (0.0, 0.0) if velocity is None or world.has(entity, Character) else velocity
    return (x * world.dt, y * world.dt, 0.0 if rotation is None else rotation.spin * world.dt)


def _carried_by(world: Simulation, child: int, link: Parent, move: Move) -> Move:
    x, y, degrees = move
    here, pivot = world.try_get(child, Position), world.try_get(link.entity, Position)
    if not (link.turns and degrees and isfinite(degrees)) or here is None or pivot is None:
        return (x, y, 0.0)
    across, down, turn = here.x - pivot.x, here.y - pivot.y, radians(degrees)
    x += across * cos(turn) - down * sin(turn) - across
    y += across * sin(turn) + down * cos(turn) - down
    return (x, y, degrees)


def _sum(first: Move, second: Move) -> Move:
    return (first[0] + second[0], first[1] + second[1], first[2] + second[2])
