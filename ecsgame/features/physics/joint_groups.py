# cython: infer_types=True
"""Finds the groups of bodies that are joined together, to say how many passes their joints need.

A pass carries a load only a link or two along a chain, and hardly at all through a light link to a heavy one.
The count follows from the masses alone: one that followed the load would pump energy in as it changed.
"""

from array import array
from typing import Any

import cython

from ecsgame.features.physics.indices import Indices
from ecsgame.features.physics.joints import Joint
from ecsgame.features.physics.solver_bodies import SolverBodies

if not cython.compiled:
    from math import ceil

# One pass does for a group up to this many times as heavy as its lightest body. Loads spread as heat does,
# so the passes grow as the square of that ratio.
EASY_RATIO = 16.0
MOST_PASSES = 8


class JointGroups:
    """A forest over the solver's bodies. Each root has its group's `mass` and greatest `inverse_mass`.

    One that is `anchored` to something fixed hangs by its joints for good, so it takes two passes at least.
    """

    def __init__(self, bodies: SolverBodies) -> None:
        self.bodies = bodies
        self.parents, self.anchored = Indices(), Indices()
        self.mass = array("d", [0.0])
        self.inverse_mass = array("d", [0.0])

    def find(self, joints: list[Any]) -> None:
        joint: Joint
        index: cython.int
        count = self.bodies.rows.count
        self.parents.reserve(count)
        self.anchored.reserve(count)
        if len(self.mass) < count:
            self.mass, self.inverse_mass = array("d", [0.0]) * (2 * count), array("d", [0.0]) * (2 * count)
        for index in range(1, count):
            body = self.bodies.tables.bodies[self.bodies.rows.items[index]]
            # What nothing can push is in the ground's group, and joins no two others.
            self.parents.items[index] = index if body.inverse_mass > 0 else 0
            self.inverse_mass[index], self.anchored.items[index] = body.inverse_mass, False
            self.mass[index] = 1 / body.inverse_mass if body.inverse_mass > 0 else 0.0
        for joint in joints:
            a, b = self.parents.root(joint.index_a), self.parents.root(joint.index_b)
            if not (a and b):
                self.anchored.items[a or b] = True
            elif a != b:
                self.parents.items[b] = a
                self.anchored.items[a] |= self.anchored.items[b]
                self.mass[a] += self.mass[b]
                self.inverse_mass[a] = max(self.inverse_mass[a], self.inverse_mass[b])

    def passes(self, joint: Joint) -> cython.int:
        root = self.parents.root(joint.index_a) or self.parents.root(joint.index_b)
        ratio = min(self.mass[root] * self.inverse_mass[root] / EASY_RATIO, MOST_PASSES)
        return cython.cast(
            cython.int, min(max(ceil(ratio * ratio), 1 + self.anchored.items[root]), MOST_PASSES)
        )
