# cython: infer_types=True
"""The joints' part of each sub-step."""

from array import array
from operator import attrgetter
from typing import Any

import cython

from ecsgame.features.physics.joint_groups import JointGroups
from ecsgame.features.physics.joints import Joint, Joints
from ecsgame.features.physics.solver_bodies import SolverBodies
from ecsgame.features.physics.tables import Tables

if not cython.compiled:
    from ecsgame.features.physics.contact_batch import LANES
    from ecsgame.features.physics.joint_groups import MOST_PASSES

# A `batch_kind` is less than this.
KINDS = 8
BY_COLOUR = attrgetter("colour")


class JointBatch:
    """Up to LANES joints of one kind that share no body, and that need as many `passes`."""

    def __init__(self) -> None:
        self.count = self.kind = self.colour = self.passes = 0

    def add(self, joint: Joint, bodies: SolverBodies) -> None:
        raise NotImplementedError

    def prepare(self, bodies: SolverBodies) -> None:
        """Called once they have all been added."""

    def warm_start(self, bodies: SolverBodies) -> None:
        """Repeats the last sub-step's impulses."""

    def solve(self, bodies: SolverBodies, use_bias: bool) -> None:
        """One of the passes."""

    def measure(self, bodies: SolverBodies) -> None:
        """Called when the bodies have moved."""

    def end_sub_step(self, bodies: SolverBodies) -> None:
        raise NotImplementedError

    def store(self) -> None:
        """Leaves the impulses in the joints, and the batch empty."""


class JointSolver:
    """Solves the `single` joints in order, and then the `batches` colour by colour.

    Joints of one colour share no body, so no result depends on which of them share a batch.
    """

    def __init__(self, joints: Joints, bodies: SolverBodies) -> None:
        self.joints = joints
        self.bodies = bodies
        self.tables: Tables = bodies.tables
        self.single: list[Any] = []
        self.batched: list[Any] = []
        self.batches: list[Any] = []
        self.groups = JointGroups(bodies)
        self.most_passes = 1
        self.tensions = array("d", [0.0])
        self.spare: list[Any] = [[] for _ in range(KINDS)]

    def gather(self) -> bool:
        """Gives the solver the bodies of each joint that is awake. False if there is none."""
        joint: Joint
        self.single, self.batched, self.batches, self.most_passes = [], [], [], 1
        for joint in self.joints.in_order():
            a, b = self.tables.bodies[joint.row_a], self.tables.bodies[joint.row_b]
            if a.awake or b.awake:
                joint.index_a, joint.index_b = self.bodies.add(a), self.bodies.add(b)
                if joint.batch_kind:
                    self.batched.append(joint)
                else:
                    self.single.append(joint)
        return len(self.single) + len(self.batched) > 0

    def prepare(self) -> None:
        joint: Joint
        batch: JointBatch
        if self.batched:
            self._lend_inertia()
            self._fill_batches()
        for joint in self.single:
            joint.prepare(self.bodies, self.bodies.step)
        for batch in self.batches:
            batch.prepare(self.bodies)

    def warm_start(self) -> None:
        joint: Joint
        batch: JointBatch
        for joint in self.single:
            joint.warm_start(self.bodies)
        for batch in self.batches:
            batch.warm_start(self.bodies)

    def solve(self) -> None:
        joint: Joint
        batch: JointBatch
        for joint in self.single:
            joint.solve(self.bodies, True)
        for batch in self.batches:
            batch.solve(self.bodies, True)
        self._solve_again(True)

    def relax(self) -> None:
        joint: Joint
        batch: JointBatch
        for joint in self.single:
            joint.solve(self.bodies, False)
        for batch in self.batches:
            batch.measure(self.bodies)
            batch.solve(self.bodies, False)
        self._solve_again(False)
        for batch in self.batches:
            batch.end_sub_step(self.bodies)

    def store(self) -> None:
        batch: JointBatch
        for batch in self.batches:
            batch.store()
            self.spare[batch.kind].append(batch)

    def _solve_again(self, use_bias: bool) -> None:
        batch: JointBatch
        for done in range(1, self.most_passes):
            for batch in self.batches:
                if batch.passes > done:
                    batch.solve(self.bodies, use_bias)

    def _lend_inertia(self) -> None:
        """A link in a very taut chain would flutter faster than sub-steps can follow, and fly apart.

        So it is made just so hard to turn that it swings no more than about a radian in one.
        """
        joint: Joint
        count = self.bodies.rows.count
        if len(self.tensions) < count:
            self.tensions = array("d", [0.0]) * (2 * count)
        for index in range(count):
            self.tensions[index] = 0.0
        for joint in self.batched:
            self.tensions[joint.index_a] += joint.tension(self.tables.bodies[joint.row_a])
            self.tensions[joint.index_b] += joint.tension(self.tables.bodies[joint.row_b])
        for index in range(1, count):
            least = self.tensions[index] * self.bodies.step * self.bodies.step
            if least * self.bodies.inverse_masses[3 * index + 2] > 1:
                self.bodies.inverse_masses[3 * index + 2] = 1 / least

    def _fill_batches(self) -> None:
        joint: Joint
        batch: JointBatch | None
        # The newest batch for each colour, kind and number of passes.
        filling: dict[int, Any] = {}
        self.groups.find(self.batched)
        self.bodies.clear_colours()
        for joint in self.batched:
            colour = self.bodies.take_colour(self.tables.bodies[joint.row_a], self.tables.bodies[joint.row_b])
            passes = self.groups.passes(joint)
            key = (passes * KINDS + joint.batch_kind) + colour * KINDS * (MOST_PASSES + 1)
            batch = filling.get(key)
            if batch is None or batch.count == LANES:
                batch = self._start_batch(joint, colour, passes)
                filling[key] = batch
            batch.add(joint, self.bodies)
        self.batches.sort(key=BY_COLOUR)

    def _start_batch(self, joint: Joint, colour: cython.int, passes: cython.int) -> JointBatch:
        spare: list[Any] = self.spare[joint.batch_kind]
        batch: JointBatch = spare.pop() if spare else joint.new_batch()
        batch.kind, batch.colour, batch.passes = joint.batch_kind, colour, passes
        self.batches.append(batch)
        self.most_passes = max(self.most_passes, passes)
        return batch
