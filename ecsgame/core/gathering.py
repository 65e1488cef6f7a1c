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


def gather_handles(columns: Columns, kind: cython.int, slots: Any, first: Any, second: Any) -> Any:
    row: cython.Py_ssize_t
    if kind == POSITION:
        firsts, seconds = columns.x, columns.y
    elif kind == VELOCITY:
        firsts, seconds = columns.velocity_x, columns.velocity_y
    else:
        firsts, seconds = columns.angle, columns.spin
    for row in range(len(slots)):
        slot: cython.Py_ssize_t = slots[row]
        first[row], second[row] = firsts[slot], seconds[slot]


def scatter_handles(
    columns: Columns, kind: cython.int, second: cython.bint, ids: Any, slots: Any, now: Any, before: Any
) -> Any:
    """Writes one field where it has changed, unless the component has gone since it was gathered."""
    row: cython.Py_ssize_t
    has, owners = columns.has, columns.entity
    if kind == POSITION:
        column = columns.y if second else columns.x
    elif kind == VELOCITY:
        column = columns.velocity_y if second else columns.velocity_x
    else:
        column = columns.spin if second else columns.angle
    for row in range(len(slots)):
        slot: cython.Py_ssize_t = slots[row]
        value: float = now[row]
        present: cython.int = has[slot]
        if value != before[row] and value == value and present & kind and owners[slot] == ids[row]:
            column[slot] = value
            if present & PHYSICAL:
                columns.mark(slot, kind)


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
