"""Keeps a constraint in the solver for each joint, and ends the joints that break or lose a body."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ecsgame.core.faults import BAD_DATA, blaming
from ecsgame.core.motion import Position
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.errors import InvalidValueError
from ecsgame.features.joints.components import JOINTS, Chain, DistanceJoint, Joint, PartOf
from ecsgame.features.joints.constraints import (
    SAVED,
    Constraint,
    has_rows,
    joining,
    to_wake,
    unsolved,
)
from ecsgame.features.joints.placing import anchors_of, distance, is_name, is_placed, place, pose_of
from ecsgame.features.joints.settings import CONSTRAINTS, check, configure
from ecsgame.features.physics.components import Body, Collider
from ecsgame.features.physics.joints import BY_ENTITY, Joints
from ecsgame.features.physics.system import CollisionSystem

# An entity may have one joint of each kind, so a constraint's key is its entity times this, plus its kind.
KINDS = 8


class JointSystem(System):
    """Joins bodies. It needs a CollisionSystem, which solves the joints along with the contacts."""

    stage = "physics"
    # Before the CollisionSystem.
    priority = 1
    _awaits = JOINTS

    def attach(self, world: Simulation) -> None:
        self._tables: list[Any] = []
        self._scanned: Any = None
        self._constraints: dict[int, Constraint] = {}
        self._joints: Joints | None = None
        # Its count of removals when it last held every constraint.
        self._solved_at: int | None = None
        self._edited: set[int] = set()
        self._broken: list[Constraint] = []
        for kind in JOINTS:
            world.when_added(kind, self._added)

    def extra_stages(self) -> Iterable[tuple[str, Callable[[float], None]]]:
        return [("movement", self._break), ("removal", self._end_orphans)]

    def force(self, entity: int) -> float:
        """The greatest force that one of the entity's joints bore in its last tick awake."""
        found = (self._constraints.get(entity * KINDS + kind) for kind in range(len(JOINTS)))
        return max(
            (distance((0, 0), (it.sum_x, it.sum_y)) / it.dt for it in found if it and it.dt), default=0.0
        )

    def place_among(self, entities: Sequence[int]) -> None:
        """Places those of their joints whose tags name others of them."""
        for entity in entities:
            for kind in JOINTS:
                if (joint := self.world.try_get(entity, kind)) and not joint.bodies:
                    with blaming(entity, kind.__name__):
                        place(self.world, entity, joint, entities)

    def process(self, dt: float) -> None:
        self._follow_components()
        if self._constraints:
            space = self.world.system(CollisionSystem).space
            for key in sorted(self._edited):
                if key in self._constraints:
                    self._update(self._constraints[key])
                self._edited.discard(key)
            # A body that gains or loses a part gets a new row here, and its joints are dropped.
            space.sync()
            if self._solved_at != space.joints.removals:
                self._add_unsolved(space.joints)

    def save_state(self) -> Any:
        joints = self._joints
        if joints is None or not (self._constraints or to_wake(joints)):
            return None
        keys, numbers, waking = [], array("d"), list(to_wake(joints))
        for key, constraint in sorted(self._constraints.items()):
            if not self._is_current(constraint) or self._is_remade(constraint):
                waking += [] if constraint.ended else [constraint.entity_a, constraint.entity_b]
                continue
            keys.append(key)
            numbers.extend(constraint.save())
            if constraint.ended or constraint.fields != constraint.seen:
                waking += [constraint.entity_a, constraint.entity_b]
        return (keys, numbers, waking)

    def load_state(self, state: tuple[list[int], array, list[int]] | None) -> None:  # type: ignore[type-arg]
        self._constraints, self._scanned, self._joints = {}, None, None
        self._broken.clear()
        self._edited.clear()
        if state is None:
            return
        keys, numbers, waking = state
        if len(numbers) != SAVED * len(keys) or any(key % KINDS >= len(JOINTS) for key in keys):
            raise InvalidValueError("what it holds for the JointSystem makes no sense.")
        joints = self._joints = self.world.system(CollisionSystem).space.joints
        for row, key in enumerate(keys):
            joint = self.world.try_get(key // KINDS, JOINTS[key % KINDS])
            try:
                constraint = self._make(key, joint)
                constraint.load(numbers[SAVED * row : SAVED * (row + 1)])
                configure(constraint, self.world.dt)
            except BAD_DATA:
                # A wrong value is left for the next tick to name, as it would have been.
                continue
            if has_rows(joints, constraint):
                joints.add(constraint, False)
        to_wake(joints).extend(waking)

    def _add_unsolved(self, joints: Joints) -> None:
        waiting = sorted(unsolved(self._constraints), key=BY_ENTITY)
        self._solved_at = None if waiting else joints.removals
        for constraint in waiting:
            if has_rows(joints, constraint):
                joints.add(constraint, True)
            else:
                self._update(constraint)

    def _added(self, entity: int, joint: Any) -> None:
        """A joint with a tag in it waits, since what that names may be yet to spawn."""
        with blaming(entity, type(joint).__name__):
            check(joint)
            if not (joint.bodies or is_name(joint.a) or is_name(joint.b)):
                place(self.world, entity, joint, ())

    def _follow_components(self) -> None:
        world = self.world
        self._tables = self._tables or [world.table((kind,)) for kind in JOINTS]
        if not (self._constraints or any(self._tables)):
            return
        joints = world.system(CollisionSystem).space.joints
        if joints is not self._joints:
            self._constraints, self._scanned, self._joints = {}, None, joints
        changes = [table.changes for table in self._tables]
        if changes == self._scanned:
            return
        for key, constraint in sorted(self._constraints.items()):
            if not self._is_current(constraint):
                self._drop(constraint)
            elif constraint.fields != constraint.seen:
                # Live editing writes unnoticed, and then adds the component again.
                self._edited.add(key)
        for number, kind in enumerate(JOINTS):
            for entity, (joint,) in world.query(kind):
                if entity * KINDS + number not in self._constraints:
                    self._start(entity * KINDS + number, joint)
        self._scanned = changes

    def _start(self, key: int, joint: Joint) -> None:
        entity = key // KINDS
        with blaming(*self._author(entity, joint)):
            if is_placed(joint) or place(self.world, entity, joint, None):
                self._configure(self._make(key, joint))
            else:
                self._end(entity, joint)

    def _author(self, entity: int, joint: Joint) -> tuple[int, str]:
        """The entity and the component in which a mistake was made."""
        whole = self.world.try_get(entity, PartOf)
        if whole and self.world.has(whole.entity, Chain) and not self.world.has(entity, Body):
            return whole.entity, "Chain"
        return entity, type(joint).__name__

    def _make(self, key: int, joint: Any) -> Constraint:
        assert self._joints is not None
        joint._edits, self._solved_at = (self._edited, key), None
        self._constraints[key] = CONSTRAINTS[type(joint)](key, joint, self._joints, self._broken)
        return self._constraints[key]

    def _configure(self, constraint: Constraint) -> None:
        entity, joint = constraint.entity // KINDS, constraint.component
        configure(constraint, self.world.dt)
        if isinstance(joint, DistanceJoint) and joint.color and not self.world.has(entity, Position):
            # Only what has a Position is drawn. At the origin, its points stay those of the world.
            self.world.add(entity, Position())

    def _update(self, constraint: Constraint) -> None:
        assert self._joints is not None
        entity, joint = constraint.entity // KINDS, constraint.component
        if self._is_orphan(constraint):
            self._drop(constraint)
            self._end(entity, joint)
        elif self._is_remade(constraint):
            self._drop(constraint)
            self._scanned = None
            self._start(constraint.entity, joint)
        elif constraint.fields != constraint.seen:
            with blaming(entity, type(joint).__name__):
                self._configure(constraint)
            to_wake(self._joints).extend([constraint.entity_a, constraint.entity_b])

    def _is_current(self, constraint: Constraint) -> bool:
        entity, joint = constraint.entity // KINDS, constraint.component
        return self.world.try_get(entity, type(joint)) is joint and entity not in self.world._store.dying

    def _is_remade(self, constraint: Constraint) -> bool:
        names = ("collide", "bodies", "frame", *constraint.component._PLACING)
        return any(constraint.seen.get(name) != constraint.fields.get(name) for name in names)

    def _is_orphan(self, constraint: Constraint) -> bool:
        return not all(self.world.alive(body) for body in (constraint.entity_a, constraint.entity_b) if body)

    def _drop(self, constraint: Constraint) -> None:
        assert self._joints is not None
        del self._constraints[constraint.entity]
        self._joints.remove(constraint)

    def _end(self, entity: int, joint: Joint) -> None:
        """A joint that is a body's own component leaves the body be."""
        if self.world.has(entity, Body) or self.world.has(entity, Collider):
            self.world.remove(entity, type(joint))
        else:
            self.world.despawn(entity)

    def _break(self, dt: float) -> None:
        world, broken = self.world, sorted(self._broken, key=BY_ENTITY)
        self._broken.clear()
        for constraint in filter(self._is_current, broken):
            entity, joint = constraint.entity // KINDS, constraint.component
            first, second = joint.bodies
            x, y = anchors_of(joint, pose_of(world, first), pose_of(world, second))[1]
            world.emit("break", entity, a=first or second, b=second if first else None, x=x, y=y)
            self._drop(constraint)
            self._end(entity, joint)

    def _end_orphans(self, dt: float) -> None:
        dying = self.world._store.dying
        if dying and self._constraints:
            for constraint in sorted(joining(self._constraints, dying), key=BY_ENTITY):
                if self._is_current(constraint):
                    self._end(constraint.entity // KINDS, constraint.component)
