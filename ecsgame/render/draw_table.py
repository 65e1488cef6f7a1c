"""The entities that one painter draws, and where they were a tick ago."""

from array import array
from math import nan
from typing import Any

import cython

from ecsgame.core.faults import BAD_DATA
from ecsgame.core.motion import Position, Rotation
from ecsgame.errors import InvalidValueError
from ecsgame.render.layers import Hud, Layer

if not cython.compiled:
    from math import fabs, floor

    from ecsgame.core.columns import POSITION, Columns
    from ecsgame.core.tables import Table
    from ecsgame.render.batch import Batch
    from ecsgame.render.layers import Parallax
    from ecsgame.render.painter import Painter


class Projection:
    """How one frame sees a world: the camera, and `scale` screen pixels to a view pixel.

    It shows the world `lag` of a tick ago. A move beyond `jump` is a teleport, and is shown at once.
    """

    def __init__(self, left: float, top: float, zoom: float, scale: float, lag: float, jump: float) -> None:
        self.left = left
        self.top = top
        self.zoom = zoom
        self.scale = scale
        self.lag = lag
        self.jump = jump
        # How much of `left` and `top` comes of zooming, and is no movement for Parallax to share.
        self.inset_x = self.inset_y = 0.0

    def aim(self, canvas: Batch, hud: bool, parallax: Parallax | None) -> cython.int:
        """Makes the canvas look through the camera as one entity sees it."""
        left: float = 0.0 if hud else self.left
        top: float = 0.0 if hud else self.top
        if parallax is not None and not hud:
            left = self.inset_x + (left - self.inset_x) * parallax.x
            top = self.inset_y + (top - self.inset_y) * parallax.y
        scale: float = self.scale if hud else self.scale * self.zoom
        if left != canvas.left or top != canvas.top or scale != canvas.scale:
            canvas.look(left, top, scale)
        return 0


class DrawTable:
    """A table's columns. Beside them, `entities` holds each row's id and `kept` its last pose, or NaN."""

    def __init__(self, world: Any, painter: Painter) -> None:
        companions = () if painter.companion is None else (painter.companion,)
        optional = (Position, Rotation, Layer, Parallax, Hud, *companions)
        self.painter = painter
        self.table: Table = world.table((painter.component,), optional=optional)
        self.columns: Columns = world._store.columns
        self.entities = array("q", [0])
        self.kept = array("d", [nan])
        self.rows = self.capacity = self.painting = 0
        self.moves = -1
        self.layered = False

    def fetch(self) -> cython.Py_ssize_t:
        """Catches up with the table, and counts its rows."""
        row: cython.Py_ssize_t
        self.table.settle()
        columns = self.table.columns
        self.ids = self.table.ids
        self.drawings, self.positions, self.rotations, self.layers, self.parallaxes, self.huds = columns[:6]
        self.companions = columns[6] if len(columns) > 6 else []
        if self.moves != self.table.moves or len(self.ids) > self.capacity:
            self._renumber()
        for row in range(self.rows, len(self.ids)):
            self.entities[row] = self.ids[row]
        self.rows = len(self.ids)
        return self.rows

    def remember(self) -> Any:
        """Keeps the poses as they are before a tick."""
        row: cython.Py_ssize_t
        unknown: float = nan
        rows: cython.Py_ssize_t = self.fetch()
        columns, kept = self.columns, self.kept
        for row in range(rows):
            slot: cython.Py_ssize_t = self.table.slots[row]
            if slot < 0 or not columns.has[slot] & POSITION:
                kept[3 * row] = unknown
            else:
                kept[3 * row], kept[3 * row + 1] = columns.x[slot], columns.y[slot]
                kept[3 * row + 2] = columns.angle[slot]

    def paint(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t, projection: Projection) -> cython.int:
        """Draws a range of rows."""
        self.painter.blend = 1.0 - projection.lag
        try:
            self._paint_rows(start, end, projection)
        except BAD_DATA as error:
            culprit = f"the {self.painter.component.__name__} of entity {self.ids[self.painting]}"
            raise InvalidValueError(f"cannot draw {culprit}: {error}") from error
        return 0

    def _renumber(self) -> cython.int:
        """Moves the kept poses to their entities' new rows."""
        row: cython.Py_ssize_t
        part: cython.Py_ssize_t
        old: cython.Py_ssize_t = 0
        self.capacity = len(self.ids) + len(self.ids) // 4 + 64
        entities = array("q", [0]) * self.capacity
        kept = array("d", [nan]) * (3 * self.capacity)
        for row in range(len(self.ids)):
            entities[row] = self.ids[row]
            while old < self.rows and self.entities[old] < entities[row]:
                old += 1
            if old < self.rows and self.entities[old] == entities[row]:
                for part in range(3):
                    kept[3 * row + part] = self.kept[3 * old + part]
        self.entities = entities
        self.kept = kept
        self.rows = len(self.ids)
        self.moves = self.table.moves
        return 0

    def _paint_rows(
        self, row: cython.Py_ssize_t, end: cython.Py_ssize_t, projection: Projection
    ) -> cython.int:
        canvas: Batch = self.painter.batch
        alike: cython.Py_ssize_t = -1  # the rows before this one are known to look the same
        while row < end:
            if self.drawings[row] is None:
                row += 1
                continue
            self.painting = row
            slot: cython.Py_ssize_t = self.table.slots[row]
            x: float = 0.0 if slot < 0 else self.columns.x[slot]
            y: float = 0.0 if slot < 0 else self.columns.y[slot]
            angle: float = 0.0 if slot < 0 else self.columns.angle[slot]
            lag: float = self._lag(row, x, y, projection)
            if lag != 0.0:
                x -= (x - self.kept[3 * row]) * lag
                y -= (y - self.kept[3 * row + 1]) * lag
                turn: float = angle - self.kept[3 * row + 2]
                if fabs(turn) < 180.0:
                    angle -= turn * lag
                elif fabs(turn) < 1e12:
                    angle -= (turn - 360.0 * floor(turn / 360.0 + 0.5)) * lag  # the short way round
            projection.aim(canvas, self.huds[row] is not None, self.parallaxes[row])
            count: cython.Py_ssize_t = canvas.count
            companion = self.companions[row] if self.companions else None
            self.painter.paint(self.ids[row], self.drawings[row], companion, x, y, angle)
            leads: cython.bint = canvas.count == count + 1 and self._is_plain(row)
            row += 1
            if leads:
                if row > alike:
                    alike = self.painter.end_of_likeness(self.drawings, self.companions, row, end)
                row = self._paint_crowd(row, alike, projection, x, y)
        return 0

    def _paint_crowd(
        self,
        start: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
        projection: Projection,
        first_x: float,
        first_y: float,
    ) -> cython.Py_ssize_t:
        """Copies the quad just drawn for rows that look the same, and gives the first that is not plain."""
        row: cython.Py_ssize_t
        canvas: Batch = self.painter.batch
        drawings, positions = self.drawings, self.positions
        canvas.reserve(end - start)
        count: cython.Py_ssize_t = canvas.count
        model: cython.float = canvas.model_count - 1
        for row in range(start, end):
            if drawings[row] is None:
                continue
            if positions[row] is None or not self._is_plain(row):
                end = row
                break
            x: float = self.columns.x[self.table.slots[row]]
            y: float = self.columns.y[self.table.slots[row]]
            lag: float = self._lag(row, x, y, projection)
            if lag != 0.0:
                x -= (x - self.kept[3 * row]) * lag
                y -= (y - self.kept[3 * row + 1]) * lag
            x, y = (x - first_x) * canvas.scale, (y - first_y) * canvas.scale
            if canvas.least_across <= x <= canvas.most_across and canvas.least_down <= y <= canvas.most_down:
                canvas.places[3 * count], canvas.places[3 * count + 1] = x, y
                canvas.places[3 * count + 2] = model
                count += 1
        canvas.count = count
        return end

    def _is_plain(self, row: cython.Py_ssize_t) -> bool:
        return self.rotations[row] is None and self.huds[row] is None and self.parallaxes[row] is None

    def _lag(self, row: cython.Py_ssize_t, x: float, y: float, projection: Projection) -> float:
        """How far to go back toward the kept pose: not at all if there is none, or after a teleport."""
        if (
            fabs(x - self.kept[3 * row]) <= projection.jump
            and fabs(y - self.kept[3 * row + 1]) <= projection.jump
        ):
            return projection.lag
        return 0.0
