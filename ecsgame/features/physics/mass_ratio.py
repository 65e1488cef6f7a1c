# cython: infer_types=True
"""Lends mass to light bodies that are caught between something far heavier and the ground.

A soft contact is only as stiff as its lighter body is heavy, so a heavy load would sink through. Lent mass
has no weight: the forces in a stack at rest stay exact, and only what is pinned anyway is harder to move.
"""

from typing import Any

import cython

from ecsgame.features.physics.indices import Indices
from ecsgame.features.physics.solver_bodies import SolverBodies
from ecsgame.features.physics.tables import Tables

if not cython.compiled:
    from ecsgame.features.physics.rows import BodyRow

# A body bears this many times its own mass unaided.
MOST_RATIO = 20.0
# One that cannot is lent enough to be this many times lighter than its load.
LENT_RATIO = 4.0
# The cosine of the steepest contact through which one body rests on another.
RESTING_SLOPE = 0.5


def lend_mass(tables: Tables, pressing: Indices, bodies: SolverBodies) -> None:
    """`pressing` lists the contacts that are about to be solved."""
    index: cython.int
    loads: list[Any] = []
    for i in range(pressing.count):
        contact = tables.contacts[pressing.items[i]]
        a, b = contact.body_a, contact.body_b
        lightest, heaviest = max(a.inverse_mass, b.inverse_mass), min(a.inverse_mass, b.inverse_mass)
        if 0 < heaviest * MOST_RATIO < lightest and contact.moves_a and contact.moves_b:
            loads.append((heaviest, a.index if a.inverse_mass == heaviest else b.index))
    if loads:
        below, supported = _stacking(tables, pressing)
        seen = set()
        for inverse_mass, top in sorted(loads):
            waiting = [top]
            while waiting:
                for index in below.get(waiting.pop(), ()):
                    if index in supported and index not in seen:
                        seen.add(index)
                        waiting.append(index)
                        _lend(tables.bodies[index], inverse_mass * LENT_RATIO, bodies)


def _stacking(tables: Tables, pressing: Indices) -> Any:
    """The dynamic bodies that each one rests on, and those that rest on an obstacle, even through others."""
    below: dict[Any, Any] = {}
    above: dict[Any, Any] = {}
    for i in range(pressing.count):
        contact = tables.contacts[pressing.items[i]]
        for side in range(2):
            upper = contact.body_b if side else contact.body_a
            lower = contact.body_a if side else contact.body_b
            down = (upper.acceleration_x * contact.normal_x + upper.acceleration_y * contact.normal_y) * (
                1 - 2 * side
            )
            if (contact.moves_b if side else contact.moves_a) and down > RESTING_SLOPE * upper.pull:
                yields: cython.bint = contact.moves_a if side else contact.moves_b
                above.setdefault(lower.index if yields else 0, []).append(upper.index)
                if yields:
                    below.setdefault(upper.index, []).append(lower.index)
    supported, waiting = set(), [0]
    while waiting:
        for index in above.get(waiting.pop(), ()):
            if index not in supported:
                supported.add(index)
                waiting.append(index)
    return below, supported


def _lend(body: BodyRow, inverse_mass: float, bodies: SolverBodies) -> None:
    share = min(inverse_mass / body.inverse_mass, 1.0)
    for at in range(3 * body.solver_index, 3 * body.solver_index + 3):
        bodies.inverse_masses[at] *= share
        bodies.gains[at] *= share
