"""The entities that one painter draws."""

from array import array
from typing import Any

import cython

from ecsgame.core.faults import BAD_DATA
from ecsgame.core.motion import Position
from ecsgame.errors import InvalidValueError
from ecsgame.render.functions import FunctionPainter
from ecsgame.render.layers import Hud, Parallax

if not cython.compiled:
    from math import ceil, fabs, fmod

    from ecsgame.core.columns import ROTATION, Columns
    from ecsgame.core.tables import Table
    from ecsgame.render.batch import Batch
    from ecsgame.render.layers import Layer
    from ecsgame.render.painter import Painter
    from ecsgame.render.poses import Poses, short_way
    from ecsgame.render.projection import Projection
    from ecsgame.render.quads import INSTANCE_WORDS, SPUN

_TAU = cython.declare(cython.double, 6.283185307179586)


class DrawTable:
    """A table's columns, with each row's id in `entities`.

    A row with a Hud, a Parallax or the component of the painter that wraps the others is `detached`.
    """

    def __init__(self, world: Any, painter: Painter, poses: Poses, wrapper: Painter) -> None:
        companions = () if painter.companion is None else (painter.companion,)
        optional = (Position, Layer, Parallax, Hud, wrapper.component, *companions)
        self.painter = painter
        self.wrapper = wrapper
        self.batch: Batch = painter.batch
        self.poses = poses
        self.table: Table = world.table((painter.component,), optional=optional)
        self.rows = self.painting = 0
        self.capacity = self.moves = self.changes = -1
        self.layered = self.anchored = self.detached = False

    def fetch(self) -> cython.Py_ssize_t:
        """Catches up with the table for a new frame, and counts its rows."""
        row: cython.Py_ssize_t
        self.painter.begin_frame()
        self.table.settle()
        if self.changes == self.table.changes and self.moves == self.table.moves:
            return self.rows
        columns = self.table.columns
        self.ids = self.table.ids
        self.drawings, _, self.layers, self.parallaxes, self.huds, self.wrappings = columns[:6]
        self.companions = columns[6] if len(columns) > 6 else []
        if len(self.ids) > self.capacity:
            self.capacity = len(self.ids) + len(self.ids) // 16 + 64
            self.entities = array("q", [0]) * self.capacity
            self.painter.fills = array("I", [0]) * self.capacity
            self.moves = -1
        for row in range(self.rows if self.moves == self.table.moves else 0, len(self.ids)):
            self.entities[row] = self.ids[row]
        self.rows, self.moves = len(self.ids), self.table.moves
        self.changes, self.detached = self.table.changes, False
        for row in range(self.rows):
            self.detached |= self._is_detached(row)
        return self.rows

    def paint(
        self, start: cython.Py_ssize_t, end: cython.Py_ssize_t, projection: Projection, by_y: bool
    ) -> cython.int:
        """Draws a range of rows."""
        self.painter.blend = 1.0 - self.poses.lag
        try:
            self._paint_rows(start, end, projection, by_y)
        except BAD_DATA as error:
            if isinstance(self.painter, FunctionPainter):
                raise  # its own line says more
            culprit = f"the {self.painter.component.__name__} of entity {self.ids[self.painting]}"
            raise InvalidValueError(f"cannot draw {culprit}: {error}") from error
        return 0

    def _paint_rows(
        self, row: cython.Py_ssize_t, end: cython.Py_ssize_t, projection: Projection, by_y: bool
    ) -> cython.int:
        batch: Batch = self.batch
        alike: cython.Py_ssize_t = -1  # the rows before this one are known to look the same
        # The next painter may draw more of the last entity, and needs to know where it stands.
        last_copy: cython.Py_ssize_t = (row if self.anchored else end - 1) if by_y else end
        while row < end:
            if self.drawings[row] is None:
                row += 1
                continue
            self.painting = row
            projection.aim(batch, self.huds[row] is not None, self.parallaxes[row])
            self.poses.find(self.table.slots[row])
            x: float = self.poses.x
            y: float = self.poses.y
            angle: float = self.poses.angle
            if projection.snaps:
                x, y = _rounded(x * batch.scale) / batch.scale, _rounded(y * batch.scale) / batch.scale
            count: cython.Py_ssize_t = batch.count
            layer: Layer = self.layers[row]
            attached: cython.bint = by_y and layer is not None and 0 != layer.anchor == batch.entity
            if batch.entity != self.entities[row] and not attached:
                batch.entity, batch.first_of_entity, batch.foot = self.entities[row], count, y
            foot: float = batch.foot
            companion = self.companions[row] if self.companions else None
            wrapping = self.wrappings[row]
            if wrapping is not None:
                self.wrapper.blend = self.painter.blend
                self.wrapper.enter(self.ids[row], wrapping)
            self.painter.paint(self.ids[row], self.drawings[row], companion, x, y, angle)
            if wrapping is not None:
                self.wrapper.leave()
            batch.reset_paint()
            if attached:
                batch.stand_on(foot)
            leads: cython.bint = batch.count == count + 1 and not self._is_detached(row)
            row += 1
            if leads and row < last_copy:
                if row > alike:
                    alike = self.painter.end_of_likeness(self.drawings, self.companions, row, last_copy)
                if row < alike:
                    row = self._paint_crowd(row, alike, x, y, angle, projection.snaps, by_y)
        return 0

    def _paint_crowd(
        self,
        start: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
        first_x: float,
        first_y: float,
        first_angle: float,
        snaps: bool,
        by_y: bool,
    ) -> cython.Py_ssize_t:
        """Copies the quad just drawn for rows that look the same, and gives the first that needs its own.

        An upright quad has hard edges and a turned one has soft ones, so neither stands for the other.
        """
        row: cython.Py_ssize_t
        batch: Batch = self.batch
        poses: Poses = self.poses
        columns: Columns = poses.columns
        batch.reserve(end - start)
        scale: float = batch.scale
        origin_x: float = batch.origin_x
        origin_y: float = batch.origin_y
        reach: float = batch.set_pivot(first_x * scale + origin_x, first_y * scale + origin_y)
        middle_x: float = 0.5 * batch.width
        middle_y: float = 0.5 * batch.height
        reach_x: float = middle_x + batch.margin_x + reach
        reach_y: float = middle_y + batch.margin_y + reach
        foot: float = batch.foot - first_y
        lag: float = poses.lag
        jump: float = poses.jump
        kept: cython.Py_ssize_t = poses.size if lag != 0.0 else 0
        turned: cython.bint = first_angle != 0.0
        spins: cython.bint = fmod(first_angle, 90.0) != 0.0
        tinted: cython.bint = self.painter.tinted
        detached: cython.bint = self.detached
        count: cython.Py_ssize_t = batch.count
        model: cython.float = batch.model_count - 1
        fill: cython.uint = batch.fills[count * INSTANCE_WORDS - 1]
        slots, has, xs, ys, places = self.table.slots, columns.has, columns.x, columns.y, batch.places
        for row in range(start, end):
            slot: cython.Py_ssize_t = slots[row]
            if slot < 0 or (detached and self._is_detached(row)):
                if self.drawings[row] is None:
                    continue
                end = row
                break
            x: float = xs[slot]
            y: float = ys[slot]
            # As Poses.find does, which is too slow to call here.
            glides: cython.bint = slot < kept and poses.kept_entity[slot] == self.entities[row]
            if glides:
                across: float = x - poses.kept_x[slot]
                down: float = y - poses.kept_y[slot]
                glides = fabs(across) <= jump and fabs(down) <= jump
                if glides:
                    x -= across * lag
                    y -= down * lag
            radians: cython.float = 0.0
            if has[slot] & ROTATION or turned:
                angle: float = columns.angle[slot]
                if glides:
                    turn: float = angle - poses.kept_angle[slot]
                    angle -= (turn if fabs(turn) < 180.0 else short_way(turn)) * lag
                if spins and 0.0 < fabs(angle) < 1e12:
                    # Whole turns are taken off here, as 32 bits would soon run out of digits.
                    turn = (angle - first_angle) * (1.0 / 360.0)
                    radians = (turn - cython.cast(cython.longlong, turn)) * _TAU
                elif angle != first_angle:
                    end = row
                    break
            across, down = x * scale, y * scale
            if snaps:
                across, down = _rounded(across), _rounded(down)
                y = down / scale
            across += origin_x
            down += origin_y
            if tinted:
                fill = self.painter.fills[row]
                if not fill:
                    continue
            if fabs(across - middle_x) <= reach_x and fabs(down - middle_y) <= reach_y:
                at: cython.Py_ssize_t = count * INSTANCE_WORDS
                places[at], places[at + 1], places[at + 2], places[at + 3] = across, down, model, radians
                batch.fills[at + 4] = fill
                if by_y:
                    batch.feet[count] = y + foot
                count += 1
        if spins and count > batch.count:
            batch.add_kind(SPUN)
        batch.count = count
        return end

    def _is_detached(self, row: cython.Py_ssize_t) -> bool:
        return (
            self.huds[row] is not None or self.parallaxes[row] is not None or self.wrappings[row] is not None
        )


def _rounded(number: float) -> float:
    """As the batch rounds its view."""
    return ceil(number - 0.5) if fabs(number) < 1e12 else number
