"""Turns what tweens, parents and the pointer do to obstacles into motion, so that they carry and strike."""

from math import isfinite, radians
from typing import Any

from ecsgame.core.motion import Position, Rotation, Velocity
from ecsgame.core.simulation import Simulation
from ecsgame.features.bounds.components import SIDES, Bounds
from ecsgame.features.characters.components import Character
from ecsgame.features.hierarchy.components import Parent
from ecsgame.features.hierarchy.system import HierarchySystem
from ecsgame.features.physics.components import Body, Collider
from ecsgame.maths import cos, sin

# Pixels along x and y, and degrees.
Move = tuple[float, float, float]
Pose = tuple[float, float, float]

STILL: Move = (0.0, 0.0, 0.0)


class Driving:
    """A feature moves an entity before the physics stage and calls `note`.

    Physics finds it back where it was, with that move for a speed. A pose that anything else writes meanwhile
    stands, as a teleport.
    """

    def __init__(self, world: Simulation) -> None:
        self.world = world
        self._bodies, self._characters = world.table((Body,)), world.table((Character,))
        self._children = world.table((Parent, Collider))
        # By entity: where it was, and where it was put.
        self._noted: dict[int, tuple[Pose, Pose]] = {}
        # By entity: where it was, where its Bounds will leave it, and where it was put.
        self.rewound: dict[int, tuple[Pose, Pose, Pose]] = {}
        self._moves: dict[int, Move] = {}

    def matters(self) -> bool:
        return len(self._bodies) > 0 or len(self._characters) > 0

    def among(self, *kinds: type) -> list[int]:
        """The obstacles and their ancestors that have any of `kinds`, in ascending id."""
        world = self.world
        found = set()
        for kind in kinds:
            shaped: Any = world.query(kind, Collider, without=(Body, Character))
            found |= {entity for entity, (_, collider) in shaped if not collider.sensor}
        for entity in _ancestors(world):
            if any(world.has(entity, it) for it in kinds):
                found.add(entity)
        return sorted(found)

    def pose(self, entity: int) -> Pose:
        position, rotation = self.world.try_get(entity, Position), self.world.try_get(entity, Rotation)
        x, y = (0.0, 0.0) if position is None else position
        return (x, y, 0.0 if rotation is None else rotation.angle)

    def note(self, entity: int, before: Pose) -> None:
        first, last = self._noted.get(entity, (before, before))
        self._noted[entity] = (first if last == before else before, self.pose(entity))

    def rewind(self) -> dict[int, Move]:
        """Before the solver. Returns this tick's moves, beyond those of each entity's own speed."""
        if not (self._noted or self.rewound or self._moves or self._children):
            return self._moves
        noted, self._noted, self.rewound = self._noted, {}, {}
        moves = {}
        for entity, (before, after) in noted.items():
            if before != after and isfinite(sum(before + after)) and self._swap(entity, after, before):
                end = _within_bounds(self.world, entity, after)
                self.rewound[entity] = (before, end, after)
                moves[entity] = (end[0] - before[0], end[1] - before[1], end[2] - before[2])
        if moves:
            self._place_children()
        self._moves = with_children(self.world, moves) if self.matters() else {}
        return self._moves

    def advance(self) -> None:
        """After the solver."""
        for entity, (before, end, _) in self.rewound.items():
            self._swap(entity, before, end)

    def catch_up(self) -> dict[int, Move]:
        """Puts children where their parents have taken them, for characters to meet. Returns the moves."""
        if any(move != STILL for move in self._moves.values()):
            self._place_children()
        return self._moves

    def finish(self) -> None:
        """Leaves it to Bounds to stop what was put beyond them, and to announce that."""
        for entity, (_, end, after) in self.rewound.items():
            if end != after:
                self._swap(entity, end, after)

    def _swap(self, entity: int, expected: Pose, pose: Pose) -> bool:
        if not self.world.alive(entity) or self.pose(entity) != expected:
            return False
        if (position := self.world.try_get(entity, Position)) is not None:
            position.x, position.y = pose[:2]
        if (rotation := self.world.try_get(entity, Rotation)) is not None:
            rotation.angle = pose[2]
        return True

    def _place_children(self) -> None:
        if Parent in self.world._store.kinds:
            for system in self.world._schedule.processors:
                if isinstance(system, HierarchySystem):
                    system.process(0.0)


def _ancestors(world: Simulation) -> set[int]:
    """Those that carry an obstacle, less any that is a body or a character."""
    found: set[int] = set()
    if Parent in world._store.kinds:
        for _, (first, collider) in world.query(Parent, Collider, without=(Body,)):
            link = None if collider.sensor else first
            while link and isinstance(link.entity, int) and link.entity not in found:
                if not world.alive(link.entity):
                    break
                found.add(link.entity)
                link = world.try_get(link.entity, Parent)
    return {it for it in found if not (world.has(it, Body) or world.has(it, Character))}


def _within_bounds(world: Simulation, entity: int, pose: Pose) -> Pose:
    bounds, collider = world.try_get(entity, Bounds), world.try_get(entity, Collider)
    if bounds is None:
        return pose
    place = list(pose)
    for side, x, y in SIDES:
        if (getattr(bounds, side) or bounds.mode) in ("clamp", "bounce"):
            axis, outward = abs(y), x + y
            reach = 0.0 if collider is None else collider.shape.extent(pose[2], x, y)
            limit = max(outward, 0) * world.size[axis] + bounds.margin - reach
            place[axis] = min(place[axis] * outward, limit) * outward
    return (place[0], place[1], place[2])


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
