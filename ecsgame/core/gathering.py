"""The loops that copy fields into the buffers of `world.arrays`, and back."""

from operator import index
from typing import Any

import cython

if not cython.compiled:
    from ecsgame.core.columns import PHYSICAL, POSITION, VELOCITY, Columns
    from ecsgame.core.stretches import any_has, side_by_side
    from ecsgame.core.tables import Table

    # Rows. Where so many lie side by side in the columns, they are copied with no look at each slot.
    BLOCK = 256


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
    _gather(_column(columns, kind, second), slots, now, before)


def _gather(column: Any, slots: Any, now: Any, before: Any) -> Any:
    row: cython.Py_ssize_t
    block: cython.Py_ssize_t
    for block in range((len(slots) + BLOCK - 1) // BLOCK):
        start: cython.Py_ssize_t = block * BLOCK
        end: cython.Py_ssize_t = min(start + BLOCK, len(slots))
        shift: cython.Py_ssize_t = slots[start] - start
        if side_by_side(slots, start, end):
            for row in range(start, end):
                now[row] = before[row] = column[row + shift]
        else:
            for row in range(start, end):
                now[row] = before[row] = column[slots[row]]


def differ(now: Any, before: Any) -> Any:
    """Whether any of two arrays' floats are unequal. It stops at the first block that has such a pair."""
    return _differ(now, before) != 0


def _differ(now: Any, before: Any) -> Any:
    row: cython.Py_ssize_t
    block: cython.Py_ssize_t
    for block in range((len(now) + BLOCK - 1) // BLOCK):
        start: cython.Py_ssize_t = block * BLOCK
        unequal: cython.longlong = 0
        for row in range(start, min(start + BLOCK, len(now))):
            unequal += now[row] != before[row]
        if unequal:
            return 1
    return 0


def scatter_column(
    columns: Columns, kind: cython.int, second: cython.bint, slots: Any, now: Any, before: Any
) -> Any:
    """Writes the values that have changed. A slot of -1 is passed over."""
    _scatter(columns, kind, _column(columns, kind, second), slots, now, before)


def _scatter(columns: Columns, kind: Any, column: Any, slots: Any, now: Any, before: Any) -> Any:
    row: cython.Py_ssize_t
    block: cython.Py_ssize_t
    for block in range((len(slots) + BLOCK - 1) // BLOCK):
        start: cython.Py_ssize_t = block * BLOCK
        end: cython.Py_ssize_t = min(start + BLOCK, len(slots))
        shift: cython.Py_ssize_t = slots[start] - start
        if side_by_side(slots, start, end) and not any_has(columns, start + shift, end + shift) & PHYSICAL:
            for row in range(start, end):
                value: float = now[row]
                old: float = column[row + shift]
                column[row + shift] = value if _is_new(value, before[row]) else old
        else:
            for row in range(start, end):
                slot: cython.Py_ssize_t = slots[row]
                if slot >= 0 and _is_new(now[row], before[row]):
                    column[slot] = now[row]
                    if columns.has[slot] & PHYSICAL:
                        columns.mark(slot, kind)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _is_new(value: float, before: float) -> cython.bint:
    """A NaN can only be one that was there before."""
    return (value != before) & (value == value)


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
