"""The entities that one painter draws."""

from typing import Any

import cython

from ecsgame.core.faults import BAD_DATA, drawing_fault
from ecsgame.core.motion import Position
from ecsgame.render.functions import FunctionPainter
from ecsgame.render.layers import Hud, Parallax

if not cython.compiled:
    from ecsgame.core.tables import Table
    from ecsgame.render.batch import Batch
    from ecsgame.render.crowd import BLOCK, Crowd, rounded
    from ecsgame.render.layers import Layer
    from ecsgame.render.order import entity_in
    from ecsgame.render.painter import Painter
    from ecsgame.render.poses import Poses
    from ecsgame.render.projection import Projection


class DrawTable:
    """A table's columns. Those of the components that few entities have are empty until one does.

    A row with a Hud, a Parallax or the component of the painter that wraps the others is `detached`.
    """

    def __init__(self, world: Any, painter: Painter, poses: Poses, wrapper: Painter) -> None:
        companions = () if painter.companion is None else (painter.companion,)
        sparse = (Layer, Parallax, Hud, wrapper.component)
        self.painter = painter
        self.wrapper = wrapper
        self.batch: Batch = painter.batch
        self.poses = poses
        self.table: Table = world.table(
            (painter.component,), (*companions, Position), sparse=sparse, unlisted=(Position,)
        )
        self.crowd: Crowd = Crowd(self.table, painter, poses)
        self.rows = self.painting = 0
        self.changes = -1
        self.layered = self.anchored = self.detached = False

    def fetch(self) -> cython.Py_ssize_t:
        """Catches up with the table for a new frame, and counts its rows."""
        self.painter.begin_frame()
        self.table.settle()
        if self.changes == self.table.changes:
            return self.rows
        columns = self.table.columns
        self.ids = self.table.ids
        self.drawings, *companions, self.layers, self.parallaxes, self.huds, self.wrappings = columns
        self.crowd.drawings = self.drawings
        self.companions = companions[0] if companions else []
        self.rows, self.changes = len(self.ids), self.table.changes
        self.detached = bool(self.parallaxes or self.huds or self.wrappings)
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
            entity = self.ids[self.painting]
            drawing = self.painter.world.get(entity, self.painter.component)
            raise drawing_fault(entity, drawing, error) from error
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
            projection.aim(batch, _holds(self.huds, row), self.parallaxes[row] if self.parallaxes else None)
            self.poses.find(self.table.slots[row])
            x: float = self.poses.x
            y: float = self.poses.y
            angle: float = self.poses.angle
            if projection.snaps:
                x, y = rounded(x * batch.scale) / batch.scale, rounded(y * batch.scale) / batch.scale
            count: cython.Py_ssize_t = batch.count
            layer: Layer | None = self.layers[row] if self.layers else None
            attached: cython.bint = by_y and layer is not None and 0 != layer.anchor == batch.entity
            entity: cython.longlong = entity_in(self.table, self.poses.columns, row)
            if batch.entity != entity and not attached:
                batch.entity, batch.first_of_entity, batch.foot = entity, count, y
            foot: float = batch.foot
            companion = self.companions[row] if self.companions else None
            wrapping = self.wrappings[row] if self.wrappings else None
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
                    self.crowd.begin(alike - row, x, y, angle, projection.snaps, by_y)
                    row = self._paint_crowd(row, alike)
        return 0

    def _paint_crowd(self, row: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Copies the quad just drawn for rows that look the same, and gives the first that needs its own."""
        size: cython.Py_ssize_t = 4  # and then more, so that little is wasted on a crowd that ends early
        while row < end:
            last: cython.Py_ssize_t = min(row + size, end)
            row = self.crowd.copy(row, self._end_of_attached(row, last) if self.detached else last)
            if row < last:
                break
            size = min(2 * size, BLOCK)
        return row

    def _end_of_attached(self, row: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.Py_ssize_t:
        while row < end and not self._is_detached(row):
            row += 1
        return row

    def _is_detached(self, row: cython.Py_ssize_t) -> bool:
        return _holds(self.huds, row) or _holds(self.parallaxes, row) or _holds(self.wrappings, row)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _holds(sparse: list[Any], row: cython.Py_ssize_t) -> cython.bint:
    return len(sparse) > 0 and sparse[row] is not None
