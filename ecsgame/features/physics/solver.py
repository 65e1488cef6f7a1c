# cython: infer_types=True
"""Holds resting and joined bodies in place: soft constraints, warm started, over a few sub-steps."""

from array import array
from math import pi
from typing import Any

import cython

from ecsgame.features.physics.contact_batch import ContactBatch
from ecsgame.features.physics.contacts import Contacts
from ecsgame.features.physics.indices import Indices
from ecsgame.features.physics.joint_solver import JointSolver
from ecsgame.features.physics.solver_bodies import SolverBodies
from ecsgame.features.physics.tables import Tables

if not cython.compiled:
    from math import sqrt

    from ecsgame.features.physics.cache import fetch_contacts
    from ecsgame.features.physics.contact_batch import LANES
    from ecsgame.features.physics.limits import MOST_CONTACTS
    from ecsgame.features.physics.mass_ratio import lend_mass
    from ecsgame.features.physics.narrow_phase import separation_at
    from ecsgame.features.physics.rows import ContactRow

SUB_STEPS = 4
# Hertz, of the springs on a body with two contacts. At half this, a column of ten crates buckles. A body with
# more, up to CROWDED, shares that stiffness among them, or a large pyramid would shiver.
STIFFEST = 60.0
CROWDED = 8
DAMPING_RATIO = 10.0


class Solver:
    """Joints are solved first, and then the contacts of each colour a batch at a time."""

    def __init__(self, contacts: Contacts) -> None:
        self.contacts = contacts
        self.tables: Tables = contacts.tables
        self.bodies = SolverBodies(self.tables)
        self.pressing = Indices()
        self.joints = JointSolver(contacts.joints, self.bodies)
        self.batches: list[Any] = []
        self.spare: list[Any] = []
        # By the number of contacts that push the more crowded body.
        self.stiffness = array("d", [0.0]) * (CROWDED + 1)
        self.softness = array("d", [0.0]) * (CROWDED + 1)

    def solve(self, dt: float, refusing: bool) -> None:
        """Afterwards each body that took part has a `solver_index`, and `bodies` holds its result.

        While `refusing`, heaps are left out, since solving one could take gigabytes.
        """
        batch: ContactBatch
        self.bodies.clear(dt / SUB_STEPS)
        any_joint: cython.bint = self.joints.gather()
        self._gather_contacts(dt, refusing)
        if self.pressing.count or any_joint:
            lend_mass(self.tables, self.pressing, self.bodies)
            self._tune_springs()
            self._colour_contacts()
            self._prepare()
            for _ in range(SUB_STEPS):
                self.bodies.integrate_velocities()
                self._warm_start()
                self._solve_with_bias()
                self.bodies.integrate_positions()
                self._relax()
            self.joints.store()
            for batch in self.batches:
                batch.store(self.tables)
            self.spare += self.batches

    def _gather_contacts(self, dt: float, refusing: bool) -> None:
        self.pressing.count = 0
        for i in range(self.contacts.solid.count):
            fetch_contacts(self.tables, self.contacts.solid, i, 4)
            contact = self.tables.contacts[self.contacts.solid.items[i]]
            a, b = contact.body_a, contact.body_b
            heaped: cython.bint = refusing and min(a.contact_count, b.contact_count) >= MOST_CONTACTS
            if _presses(contact, dt) and not heaped:
                first, second = self.bodies.add(a), self.bodies.add(b)
                self.bodies.loads[first] += contact.moves_a
                self.bodies.loads[second] += contact.moves_b
                self.pressing.append(contact.index)
            else:
                contact.normal_impulse[0] = contact.normal_impulse[1] = contact.tangent_impulse = 0.0

    def _tune_springs(self) -> None:
        """Turns each spring into the share of an overlap undone each second, and how much it gives."""
        step = self.bodies.step
        for crowd in range(CROWDED + 1):
            omega: float = 2 * pi * min(STIFFEST, 0.25 / step) * sqrt(2.0 / max(crowd, 2))
            damping = 2 * DAMPING_RATIO + step * omega
            self.stiffness[crowd] = omega / damping
            self.softness[crowd] = 1 / (step * omega * damping)

    def _colour_contacts(self) -> None:
        """Fills `batches`, colour by colour."""
        batch: ContactBatch
        batches: list[Any]
        colours: list[Any] = []
        self.bodies.clear_colours()
        for i in range(self.pressing.count):
            fetch_contacts(self.tables, self.pressing, i, 4)
            contact = self.tables.contacts[self.pressing.items[i]]
            colour = self.bodies.take_colour(contact.body_a, contact.body_b)
            while len(colours) <= colour:
                colours.append([self.spare.pop() if self.spare else ContactBatch()])
            batches = colours[colour]
            batch = batches[len(batches) - 1]
            if batch.count == LANES:
                batch = self.spare.pop() if self.spare else ContactBatch()
                batches.append(batch)
            a, b = contact.body_a.solver_index, contact.body_b.solver_index
            crowd = min(max(self.bodies.loads[a], self.bodies.loads[b]), CROWDED)
            batch.add(contact, self.bodies, self.stiffness[crowd], self.softness[crowd])
        self.batches = [it for batches in colours for it in batches]

    def _prepare(self) -> None:
        batch: ContactBatch
        self.joints.prepare()
        for batch in self.batches:
            batch.prepare(self.bodies)

    def _warm_start(self) -> None:
        batch: ContactBatch
        self.joints.warm_start()
        for batch in self.batches:
            batch.warm_start(self.bodies)

    def _solve_with_bias(self) -> None:
        batch: ContactBatch
        self.joints.solve()
        for batch in self.batches:
            batch.solve(self.bodies, 1 / self.bodies.step)

    def _relax(self) -> None:
        batch: ContactBatch
        self.joints.relax()
        for batch in self.batches:
            batch.relax(self.bodies, 1 / self.bodies.step)


def _presses(contact: ContactRow, dt: float) -> bool:
    """A bouncy pair that ends the tick apart is left out: solving it would brake its next bounce."""
    if contact.ignored or contact.skipped:
        return False
    if contact.restitution == 0 or contact.normal_impulse[0] + contact.normal_impulse[1] > 0:
        return True
    return separation_at(contact, 0, dt) <= 0 or (contact.count == 2 and separation_at(contact, 1, dt) <= 0)
