"""The loops that copy fields into the buffers of `world.arrays`, and back."""

from operator import index
from typing import Any

import cython

if not cython.compiled:
    from ecsgame.core.columns import PHYSICAL, POSITION, VELOCITY, Columns
    from ecsgame.core.tables import Table


def list_rows(table: Table, ids: Any, slots: Any) -> Any:
    """Leaves out the vacant ones."""
    row: cython.Py_ssize_t
    at: cython.Py_ssize_t = 0
    first: list[Any] = table.columns[0]
    for row in range(len(first)):
        if first[row] is not None:
            ids[at] = table.ids[row]
            slots[at] = table.slots[row] if table.handles else -1
            at += 1


def gather_column(
    columns: Columns, kind: cython.int, second: cython.bint, slots: Any, now: Any, before: Any
) -> Any:
    """Copies a handle's first or second field to both arrays."""
    row: cython.Py_ssize_t
    column = _column(columns, kind, second)
    for row in range(len(slots)):
        now[row] = before[row] = column[slots[row]]


def scatter_column(
    columns: Columns, kind: cython.int, second: cython.bint, slots: Any, now: Any, before: Any
) -> Any:
    """Writes the values that have changed. A slot of -1 is passed over."""
    row: cython.Py_ssize_t
    column, has = _column(columns, kind, second), columns.has
    for row in range(len(slots)):
        slot: cython.Py_ssize_t = slots[row]
        value: float = now[row]
        # A NaN can only be one that was there before.
        if slot >= 0 and value != before[row] and value == value:
            column[slot] = value
            if has[slot] & PHYSICAL:
                columns.mark(slot, kind)


def surviving(columns: Columns, kind: cython.int, ids: Any, slots: Any, left: Any) -> Any:
    """Copies `slots` to `left`, with -1 for each whose entity or component has gone."""
    row: cython.Py_ssize_t
    for row in range(len(slots)):
        slot: cython.Py_ssize_t = slots[row]
        left[row] = slot if columns.entity[slot] == ids[row] and columns.has[slot] & kind else -1


def _column(columns: Columns, kind: cython.int, second: cython.bint) -> Any:
    if kind == POSITION:
        return columns.y if second else columns.x
    if kind == VELOCITY:
        return columns.velocity_y if second else columns.velocity_x
    return columns.spin if second else columns.angle


def gather_floats(components: list[Any], name: str, values: Any) -> cython.Py_ssize_t:
    """Returns how many it got through before one that holds no such number."""
    row: cython.Py_ssize_t = 0
    try:
        for row in range(len(components)):
            values[row] = getattr(components[row], name)
    except (TypeError, ValueError, OverflowError, AttributeError):
        return row
    return len(components)


def gather_ints(components: list[Any], name: str, values: Any) -> cython.Py_ssize_t:
    row: cython.Py_ssize_t = 0
    try:
        for row in range(len(components)):
            values[row] = index(getattr(components[row], name))
    except (TypeError, ValueError, OverflowError, AttributeError):
        return row
    return len(components)


def scatter_fields(components: list[Any], name: str, rows: list[int], values: list[Any]) -> None:
    i: cython.Py_ssize_t
    for i in range(len(rows)):
        component = components[rows[i]]
        if component is not None:
            setattr(component, name, values[i])
