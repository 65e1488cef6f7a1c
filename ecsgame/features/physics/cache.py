# cython: infer_types=True
"""Asks memory for the rows that a pass, now at `i`, will soon need. It changes no result.

Rows that are far ahead come first, and then what the nearer ones lead to. Uncompiled, nothing is done.
"""

# ruff: noqa: F821 - `prefetch` is in the .pxd
# mypy: disable-error-code="name-defined"

import cython

from ecsgame.features.physics.indices import Indices
from ecsgame.features.physics.pairs import Pairs
from ecsgame.features.physics.tables import Tables

if not cython.compiled:
    from ecsgame.features.physics.rows import ShapeRow


def fetch_bodies(tables: Tables, rows: Indices, i: cython.int, step: cython.int, lines: cython.int) -> None:
    """That many cache lines of each. A pass that goes forward, with a `step` of 1, gets their shapes too."""
    if cython.compiled and 0 <= i + 24 * step < rows.count:
        prefetch(tables.bodies[rows.items[i + 24 * step]], 0, lines)
        if step > 0:
            prefetch(tables.shapes[tables.bodies[rows.items[i + 12]].first_shape], 0, 1)


def fetch_contacts(tables: Tables, rows: Indices, i: cython.int, lines: cython.int) -> None:
    if cython.compiled and i + 8 < rows.count:
        prefetch(tables.contacts[rows.items[i + 8]], 0, lines)


def fetch_contacts_and_shapes(tables: Tables, rows: Indices, i: cython.int) -> None:
    if cython.compiled and i + 12 < rows.count:
        prefetch(tables.contacts[rows.items[i + 12]], 0, 7)
        contact = tables.contacts[rows.items[i + 6]]
        for side in range(2):
            prefetch(contact.b if side else contact.a, 0, 1)
            prefetch(contact.b if side else contact.a, SECOND_HALF, 1)
            prefetch(contact.body_b if side else contact.body_a, 0, 4)
            prefetch(contact.body_b if side else contact.body_a, SECOND_HALF, 2)


def fetch_pairs(tables: Tables, pairs: Pairs, i: cython.Py_ssize_t, lines: cython.int) -> None:
    """With all four lines of their bodies comes each one's newest contact."""
    if cython.compiled and i + 32 < pairs.count:
        for at in range(2 * i, 2 * i + 2):
            prefetch(cython.address(tables.shapes[pairs.items[at + 64]]), 0, 1)
            prefetch(tables.shapes[pairs.items[at + 48]], 0, 1)
            prefetch(tables.shapes[pairs.items[at + 32]].body, 0, lines)
            if lines == 4:
                prefetch(tables.contacts[tables.shapes[pairs.items[at + 12]].body.first_edge >> 1], 0, 7)


def fetch_shape(shape: ShapeRow) -> None:
    """All of it and of its body."""
    if cython.compiled:
        prefetch(shape, SECOND_HALF, 1)
        prefetch(shape.body, 0, 4)
        prefetch(shape.body, SECOND_HALF, 1)
