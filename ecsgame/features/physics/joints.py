# cython: infer_types=True
"""The table of joints: constraints between two bodies that are solved and put to sleep with the contacts."""

from array import array
from operator import attrgetter
from typing import Any

import cython

from ecsgame.features.physics.bodies import Bodies
from ecsgame.features.physics.solver_bodies import SolverBodies

if not cython.compiled:
    from ecsgame.features.physics.rows import BodyRow

BY_ENTITY = attrgetter("entity")
# Spreads the pairs of a chain, whose rows are neighbours, over a hash table.
SPREAD = 40503


class Joint:
    """What each kind of joint inherits. `entity` is its own, and `entity_b` may be 0 for the ground.

    On each tick in which either body is awake, `prepare` is called once. Each sub-step then calls
    `warm_start`, `solve` with bias before the bodies move, and `solve` without it after. They work on the
    solver's bodies `index_a` and `index_b`. A joint keeps its own impulses, where snapshots find them.

    One with a `batch_kind` other than 0 is solved in a `JointBatch` instead, with others of that kind.
    """

    def __init__(
        self, entity: cython.longlong, entity_a: cython.longlong, entity_b: cython.longlong, collide: bool
    ) -> None:
        self.entity = entity
        self.entity_a = entity_a
        self.entity_b = entity_b
        self.collide = collide
        # Rows of the body table, and places in the solver's.
        self.row_a = self.row_b = self.index_a = self.index_b = 0
        # Set once it has been removed, as it is when either body goes.
        self.ended = False
        self.batch_kind = 0

    def prepare(self, bodies: SolverBodies, step: float) -> None:
        """`step` is the seconds in a sub-step."""
        raise NotImplementedError

    def warm_start(self, bodies: SolverBodies) -> None:
        raise NotImplementedError

    def solve(self, bodies: SolverBodies, use_bias: bool) -> None:
        raise NotImplementedError

    def new_batch(self) -> Any:
        raise NotImplementedError

    def tension(self, body: BodyRow) -> float:
        """The torque for each radian with which its pull of the last tick turns one of its bodies back."""
        return 0.0


class Joints:
    """`of_body` lists the joints of each body, by row. `to_wake` has entities whose joints have changed."""

    def __init__(self, bodies: Bodies) -> None:
        self.bodies = bodies
        self.by_entity: dict[int, Joint] = {}
        self.of_body: dict[int, dict[Joint, None]] = {}
        self.to_wake: list[int] = []
        self.removals = 0
        self.ordered: list[Any] | None = None
        # A hash table of the pairs of rows that do not collide. It is rebuilt along with `ordered`.
        self.apart = array("q", [0])

    def add(self, joint: Joint, wake: bool) -> None:
        """Both entities must have rows, so sync the space first. One that is restored should wake nothing."""
        row: cython.int
        joint.row_a = self.bodies.by_entity[joint.entity_a]
        joint.row_b = self.bodies.by_entity[joint.entity_b] if joint.entity_b else 0
        self.by_entity[joint.entity], self.ordered, joint.ended = joint, None, False
        for row in (joint.row_a, joint.row_b):
            self.of_body.setdefault(row, {})[joint] = None
            self.bodies.tables.bodies[row].joint_count += 1
        if wake:
            self.to_wake += [joint.entity_a, joint.entity_b]

    def remove(self, joint: Joint) -> None:
        row: cython.int
        if not joint.ended:
            del self.by_entity[joint.entity]
            self.ordered, joint.ended = None, True
            self.removals += 1
            for row in (joint.row_a, joint.row_b):
                self.of_body[row].pop(joint, None)
                self.bodies.tables.bodies[row].joint_count -= 1
            self.to_wake += [joint.entity_a, joint.entity_b]

    def remove_all_of(self, body: BodyRow) -> None:
        if body.joint_count:
            for joint in list(self.of_body[body.index]):
                self.remove(joint)
            del self.of_body[body.index]

    def take_changed(self) -> list[int]:
        """The rows of the bodies that have gained or lost a joint since the last call."""
        entities, self.to_wake = self.to_wake, []
        return [self.bodies.by_entity[it] for it in entities if it in self.bodies.by_entity]

    def in_order(self) -> list[Any]:
        if self.ordered is None:
            self.ordered = sorted(self.by_entity.values(), key=BY_ENTITY)
            self._hash_pairs()
        return self.ordered

    def holds_apart(self, a: int, b: int) -> bool:
        """The same as `keep_apart`, for two entities."""
        rows, table = self.bodies.by_entity, self.bodies.tables
        return a in rows and b in rows and self.keep_apart(table.bodies[rows[a]], table.bodies[rows[b]])

    def keep_apart(self, a: BodyRow, b: BodyRow) -> bool:
        """Whether a joint between the two says that they do not collide."""
        if self.ordered is None:
            self.in_order()
        return self.apart[self._find(a.index, b.index)] != 0

    def _hash_pairs(self) -> None:
        joint: Joint
        self.apart = array("q", [0]) * (2 << len(self.by_entity).bit_length())
        for joint in self.by_entity.values():
            if not joint.collide:
                self.apart[self._find(joint.row_a, joint.row_b)] = _pair(joint.row_a, joint.row_b)

    def _find(self, a: cython.longlong, b: cython.longlong) -> cython.Py_ssize_t:
        """The place in `apart` that holds two rows, or else the empty one that would."""
        pair, last = _pair(a, b), len(self.apart) - 1
        at = (min(a, b) * SPREAD + max(a, b) * 7) & last
        while self.apart[at] and self.apart[at] != pair:
            at = (at + 1) & last
        return at


def _pair(a: cython.longlong, b: cython.longlong) -> cython.longlong:
    return (max(a, b) << 32) | min(a, b)
