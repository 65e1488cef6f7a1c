"""Drawing one world: every painter's entities in one order, between two ticks, through the camera."""

from typing import Any

import cython

if not cython.compiled:
    from ecsgame.render.draw_table import DrawTable, Projection
    from ecsgame.render.order import DrawOrder

# A share of the view's shorter side. A longer move in one tick is a teleport, and is not drawn as a glide.
JUMP = 1.0 / 3.0


class WorldRenderer:
    """Draws with the painters of the world's plugins."""

    def __init__(self, world: Any, batch: Any) -> None:
        self.world = world
        self.tables = [DrawTable(world, painter(world, batch)) for _, painter in world.registry.painters]
        self.order = DrawOrder()
        self.changes: list[int] = []
        self.last_view: tuple[float, ...] = ()

    def remember(self) -> None:
        """Keeps the poses and the view as they are before a tick."""
        for drawn in self.tables:
            drawn.remember()
        view = self.world.view
        self.last_view = (view.left, view.top, view.zoom)

    def paint(self, scale: float, blend: float) -> None:
        """Draws at `scale` screen pixels to a view pixel, `blend` of the way from `remember` to now."""
        drawn: DrawTable
        projection: Projection = self._projection(scale, 1.0 - blend)
        self._sort()
        place: cython.Py_ssize_t = 0
        while place < self.order.count:
            row: cython.Py_ssize_t = self.order.items[place]
            for drawn in self.tables:
                if row < drawn.rows:
                    break
                row -= drawn.rows
            length: cython.Py_ssize_t = self.order.consecutive(place, drawn.rows - row)
            drawn.paint(row, row + length, projection)
            place += length

    def _sort(self) -> None:
        """The items to be sorted are the rows of each drawn in turn."""
        drawn: DrawTable
        rows = sum([drawn.fetch() for drawn in self.tables])
        changes = [drawn.table.changes for drawn in self.tables]
        unchanged = changes == self.changes
        self.changes = changes
        self.order.begin(rows)
        for drawn in self.tables:
            # A Layer may be written to at any time. Without one, a row's key is settled by its table.
            if unchanged and not drawn.layered:
                self.order.keep(drawn.rows)
            else:
                drawn.layered = self.order.add(
                    drawn.entities, drawn.rows, drawn.drawings, drawn.layers, drawn.huds
                )
        self.order.sort()

    def _projection(self, scale: float, lag: float) -> Projection:
        view = self.world.view
        now = (view.left, view.top, view.zoom)
        jump = JUMP * min(view.width, view.height) / (view.zoom if view.zoom > 0 else 1.0)
        last = self.last_view
        if not (last and abs(now[0] - last[0]) <= jump and abs(now[1] - last[1]) <= jump):
            last = now
        left, top, zoom = [new + (old - new) * lag for old, new in zip(last, now, strict=True)]
        projection = Projection(left, top, zoom, scale, lag, jump)
        share = (1 - 1 / zoom) / 2 if zoom > 0 else 0.0
        projection.inset_x, projection.inset_y = view.width * share, view.height * share
        return projection
