"""Spares bounds a pass over a crowd, where movement has just seen which few of it reach an edge."""

from typing import Any

import cython

from ecsgame.core.motion import Position, Velocity
from ecsgame.core.simulation import Simulation
from ecsgame.core.tables import Table
from ecsgame.features.bounds.components import Bounds
from ecsgame.features.motion.system import FEW_STRAYS, MOVED_ELSEWHERE, MovementSystem
from ecsgame.features.physics.components import Collider

if not cython.compiled:
    from ecsgame.core.prefetch import prefetch_entry


class Strays:
    def __init__(self, world: Simulation, bounded: Table) -> None:
        self.world = world
        self.bounded = bounded
        # Movement cannot vouch for these: they have a size, or it does not move them.
        self.unvouched = [world.table((Position, Bounds, kind)) for kind in (Collider, *MOVED_ELSEWHERE)]
        self.unvouched.append(world.table((Position, Bounds), without=(Velocity,)))

    def rows(self) -> list[int] | None:
        """The only rows of `bounded` that may be at an edge, or None if any may."""
        movement: Any = self.world._store.context.processors_by_type.get(MovementSystem)
        strays = None if movement is None else movement._fresh_strays()
        if strays is None or sum(map(len, self.unvouched)) * FEW_STRAYS >= len(self.bounded):
            return None
        rows = _rows_in(self.bounded, movement.moving, strays)
        for table in self.unvouched:
            if table:
                table.settle()
                rows = sorted({*rows, *_rows_in(self.bounded, table, list(range(len(table.ids))))})
        return rows


def _rows_in(table: Table, other: Table, other_rows: list[int]) -> list[int]:
    """Finds some of another table's rows. Both begin with Position, and mostly list the same ones in step."""
    row: cython.Py_ssize_t
    column: list[Any]
    ahead: cython.Py_ssize_t = 0
    rows = []
    table.settle()
    positions: list[Any] = table.columns[0]
    others: list[Any] = other.columns[0]
    if cython.compiled:
        # If the tables are in step, bounds will read these entries, in every column but Rotation's.
        # Fetching them on that guess measures quicker than waiting for the true rows.
        for column in table.columns[:-1]:
            for row in other_rows:
                prefetch_entry(column, row)
    for row in other_rows:
        if not (0 <= row + ahead < len(positions) and positions[row + ahead] is others[row]):
            found = table.row_of(other.ids[row])
            if found < 0:
                continue
            ahead = found - row
        rows.append(row + ahead)
    return rows
