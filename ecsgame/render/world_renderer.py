"""Drawing one world: its entities and draw functions in one order, between two ticks, through each view."""

from contextlib import nullcontext
from typing import Any

import cython

from ecsgame.core.view import View
from ecsgame.render.canvas import Canvas
from ecsgame.render.filters import apply_filters
from ecsgame.render.functions import FunctionPainter, read_only
from ecsgame.render.projection import area_of, longest_glide

if not cython.compiled:
    from ecsgame.render.batch import Batch
    from ecsgame.render.draw_table import DrawTable
    from ecsgame.render.feet import FootSort
    from ecsgame.render.order import DrawOrder
    from ecsgame.render.painter import Painter
    from ecsgame.render.poses import Poses
    from ecsgame.render.projection import Projection


class WorldRenderer:
    """Draws with the painters of the world's plugins."""

    def __init__(self, world: Any, batch: Batch) -> None:
        self.world = world
        self.batch = batch
        self.poses = Poses(world)
        self.canvas = Canvas(world, batch, self.poses)
        painters = [self._painter(*each) for each in world.registry.painters]
        # With none that wraps, a painter of what no entity has stands in.
        wrapper = next(iter([it for it in painters if it.wraps]), Painter(world, batch, Painter))
        self.tables = [DrawTable(world, it, self.poses, wrapper) for it in painters if it is not wrapper]
        # The page that stands for the screen while the whole of it has filters.
        self.target: Any = None
        self.order = DrawOrder()
        self.feet = FootSort()
        self.changes: list[int] = []
        self.draws: list[Any] = []
        self.last_views: list[View] = []

    def remember(self) -> None:
        """Keeps the poses and the views as they are before a tick."""
        self.poses.remember()
        self.last_views = [View(**vars(view)) for view in self.world.views]

    def paint(self, scale: float, blend: float, backdrop: cython.uint = 0) -> None:
        """Draws at `scale` screen pixels to a view pixel, `blend` of the way from `remember` to now.

        The `backdrop` is laid under each view after the first, which would otherwise show through.
        """
        drawn: DrawTable
        has_functions = bool(self.world.draws)
        views = self.world.views
        last_views = self.last_views if len(self.last_views) == len(views) else views
        self.poses.lag, self.poses.jump = 1.0 - blend, longest_glide(views[0])
        self._sort()
        for drawn in self.tables:
            has_functions |= drawn.rows > 0 and isinstance(drawn.painter, FunctionPainter)
        with read_only(self.world) if has_functions else nullcontext():
            filters = self._filters(None, scale)
            self.target = None
            if filters:
                picture = self.batch.transients.target(*self.batch.size)
                self.target = picture.page
                self.batch.begin_pass(target=self.target, clear=backdrop)
            for view, last in zip(views, last_views, strict=True):
                projection = Projection(view, last, 1.0 - blend, scale)
                self._paint_view(view, projection, backdrop, view is views[0])
            self._begin_pass((0, 0, *self.batch.size), 0.0)
            screen = Projection(self.world.view, self.world.view, 0.0, scale)
            self._paint_layers(self.order.first_hud, self.order.count, screen)
            if filters:
                apply_filters(self.batch, picture, filters, None, None)

    def _painter(self, component: Any, painter: Any) -> Any:
        if isinstance(painter, type):
            made = painter(self.world, self.batch)
            made.poses = self.poses
            return made
        return FunctionPainter(self.world, self.batch, component, painter, self.canvas)

    def _paint_view(self, view: Any, projection: Projection, backdrop: cython.uint, first: bool) -> None:
        drawn: DrawTable
        area = (0, 0, *self.batch.size) if view is self.world.view else area_of(view, projection.scale)
        if area[2] <= 0 or area[3] <= 0:
            return
        filters = self._filters(view, projection.scale)
        if filters:
            picture = self.batch.transients.target(area[2], area[3])
            self.batch.begin_pass(target=picture.page, clear=backdrop, angle=-projection.angle)
        else:
            self._begin_pass(area, -projection.angle)
            self.batch.cover(0 if first else backdrop)
        for drawn in self.tables:
            drawn.painter.underlay()
        self._paint_layers(0, self.order.first_hud, projection)
        for drawn in self.tables:
            if drawn.rows:
                projection.aim(self.batch, False, None)
                drawn.painter.overlay()
        if filters:
            apply_filters(self.batch, picture, filters, area, self.target)

    def _filters(self, view: Any, scale: float) -> list[Any]:
        drawn: DrawTable
        filters: list[Any] = []
        for drawn in self.tables:
            if drawn.rows:
                filters += drawn.painter.filters(view, scale)
        return filters

    def _begin_pass(self, area: Any, angle: float) -> None:
        last = self.batch.passes[len(self.batch.passes) - 1]
        if (last.area, last.angle, last.target) != (area, angle, self.target):
            self.batch.begin_pass(area, self.target, angle=angle)

    def _paint_layers(
        self, start: cython.Py_ssize_t, end: cython.Py_ssize_t, projection: Projection
    ) -> cython.int:
        """Draws a range of places in the order, and sorts by y those that ask for it."""
        first: cython.Py_ssize_t
        last: cython.Py_ssize_t
        self.batch.entity = 0
        for first, last in self.order.by_y:
            if start <= first and last <= end:
                self._paint_places(start, first, projection, False)
                count: cython.Py_ssize_t = self.batch.count
                self._paint_places(first, last, projection, True)
                self.feet.sort(self.batch, count)
                start = last
        return self._paint_places(start, end, projection, False)

    def _paint_places(
        self, place: cython.Py_ssize_t, end: cython.Py_ssize_t, projection: Projection, by_y: bool
    ) -> cython.int:
        drawn: DrawTable
        while place < end:
            row: cython.Py_ssize_t = self.order.items[place]
            length: cython.Py_ssize_t = 1
            for drawn in self.tables:
                if row < drawn.rows:
                    length = self.order.consecutive(place, min(drawn.rows - row, end - place))
                    drawn.paint(row, row + length, projection, by_y)
                    break
                row -= drawn.rows
            else:
                projection.aim(self.batch, self.draws[row].hud, None)
                self.draws[row].function(self.world, self.canvas)
                self.batch.reset_paint()
            place += length
        return 0

    def _sort(self) -> None:
        """The items to be sorted are the rows of each table in turn, and then the draw functions."""
        drawn: DrawTable
        rows = sum([drawn.fetch() for drawn in self.tables])
        changes = [drawn.table.changes for drawn in self.tables]
        unchanged = changes == self.changes and len(self.draws) == len(self.world.draws)
        self.changes, self.draws = changes, list(self.world.draws)
        self.order.begin(rows + len(self.draws))
        for drawn in self.tables:
            # A Layer may be written to at any time. Without one, a row's key is settled by its table.
            if unchanged and not drawn.layered:
                self.order.keep(drawn.rows)
            else:
                drawn.layered = self.order.add(drawn.table, self.poses.columns, drawn.layers, drawn.huds)
                drawn.anchored = self.order.anchored
        for draw in self.draws:
            self.order.add_last(draw.hud, draw.z)
        self.order.sort()
