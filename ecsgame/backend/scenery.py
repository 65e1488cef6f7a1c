"""Drawing one world: every painter's entities in one order, between two ticks, through the camera."""

from array import array
from typing import Any

import cython

from ecsgame.components.drawing import Hud
from ecsgame.components.motion import Position, Rotation
from ecsgame.errors import EcsGameError, InvalidValueError

if not cython.compiled:
    from math import fabs

    from ecsgame.backend.canvas import Canvas
    from ecsgame.backend.order import DrawOrder
    from ecsgame.backend.painter import Painter
    from ecsgame.backend.poses import Poses
    from ecsgame.components.drawing import Parallax
    from ecsgame.components.layer import Layer
    from ecsgame.core.tables import Table

# A share of the view's shorter side. A longer move in one tick is a teleport, and is not drawn as a glide.
JUMP = 1 / 3


class Cast:
    """The entities that one painter draws, as columns."""

    def __init__(self, world: Any, painter: Painter) -> None:
        companions = () if painter.companion is None else (painter.companion,)
        optional = (Position, Rotation, Layer, Parallax, Hud, *companions)
        self.painter = painter
        self.table: Table = world.table((painter.component,), optional=optional)
        self.poses = Poses()

    def fetch(self) -> cython.Py_ssize_t:
        """Takes up the table's current columns, and counts their rows."""
        self.table.settle()
        columns = self.table.columns
        self.ids = self.table.ids
        self.drawings, self.positions, self.rotations, self.layers, self.parallaxes, self.huds = columns[:6]
        self.companions = columns[6] if len(columns) > 6 else None
        return len(self.ids)


class Scenery:
    """`painters` are in the order in which one entity's components are drawn."""

    def __init__(self, world: Any, canvas: Canvas, painters: Any) -> None:
        self.world = world
        self.canvas = canvas
        self.casts = [Cast(world, painter(world, canvas)) for painter in painters]
        self.order = DrawOrder()
        self.capacity = 0
        self.last_view: tuple[float, ...] = ()

    def remember(self) -> None:
        """Keeps the poses and the view as they are before a tick."""
        cast: Cast
        for cast in self.casts:
            cast.fetch()
            cast.poses.keep(cast.ids, cast.positions, cast.rotations)
        view = self.world.view
        self.last_view = (view.left, view.top, view.zoom)

    def paint(self, scale: float, blend: float) -> None:
        """Draws at `scale` screen pixels to a view pixel, `blend` of the way from `remember` to now."""
        place: cython.Py_ssize_t
        item: cython.Py_ssize_t
        cast: Cast
        view = self.world.view
        self.scale = scale
        self.left, self.top, self.zoom = view.left, view.top, view.zoom
        jump: float = JUMP * min(view.width, view.height) / (self.zoom if self.zoom > 0.0 else 1.0)
        if self.last_view:
            left, top, zoom = self.last_view
            if fabs(self.left - left) <= jump and fabs(self.top - top) <= jump:
                self.left += (left - self.left) * (1.0 - blend)
                self.top += (top - self.top) * (1.0 - blend)
                self.zoom += (zoom - self.zoom) * (1.0 - blend)
        count: cython.Py_ssize_t = self._gather(blend, jump)
        self.order.sort(count)
        for place in range(count):
            item = self.order.item_at(place)
            cast = self.casts[self.sources[2 * item]]
            try:
                self._paint_item(cast, self.sources[2 * item + 1], item)
            except (EcsGameError, TypeError, ValueError, LookupError, AttributeError, OverflowError) as error:
                entity = cast.ids[self.sources[2 * item + 1]]
                kind = cast.painter.component.__name__
                raise InvalidValueError(f"cannot draw the {kind} of entity {entity}: {error}") from error

    def _gather(self, blend: float, jump: float) -> cython.Py_ssize_t:
        """Numbers everything to be drawn, and notes each item's source, pose and sort key."""
        cast: Cast
        layer: Layer
        number: cython.Py_ssize_t
        row: cython.Py_ssize_t
        rows: cython.Py_ssize_t = 0
        for cast in self.casts:
            rows += cast.fetch()
        if rows > self.capacity:
            self.capacity = rows + rows // 4
            self.poses = array("d", [0.0]) * (3 * self.capacity)
            self.sources = array("i", [0]) * (2 * self.capacity)
        self.order.reserve(rows)
        item: cython.Py_ssize_t = 0
        for number in range(len(self.casts)):
            cast = self.casts[number]
            cast.poses.rewind(blend, jump)
            for row in range(len(cast.ids)):
                if cast.drawings[row] is None:
                    continue
                entity: cython.longlong = cast.ids[row]
                cast.poses.find(entity, cast.positions[row], cast.rotations[row])
                self.poses[3 * item] = cast.poses.x
                self.poses[3 * item + 1] = cast.poses.y
                self.poses[3 * item + 2] = cast.poses.angle
                self.sources[2 * item] = number
                self.sources[2 * item + 1] = row
                layer = cast.layers[row]
                z: float = 0.0 if layer is None else layer.z
                sequence: float = entity if layer is None or layer.sequence == 0 else layer.sequence
                self.order.set_key(item, cast.huds[row] is not None, z, sequence)
                item += 1
        return item

    def _paint_item(self, cast: Cast, row: cython.Py_ssize_t, item: cython.Py_ssize_t) -> cython.int:
        drawing = cast.drawings[row]
        if drawing is None:  # despawned by a painter or by a Text's expression
            return 0
        parallax: Parallax = cast.parallaxes[row]
        if cast.huds[row] is not None:
            self._look(0.0, 0.0, self.scale)
        elif parallax is None:
            self._look(self.left, self.top, self.scale * self.zoom)
        else:
            self._look(self.left * parallax.x, self.top * parallax.y, self.scale * self.zoom)
        cast.painter.paint(
            cast.ids[row],
            drawing,
            None if cast.companions is None else cast.companions[row],
            self.poses[3 * item],
            self.poses[3 * item + 1],
            self.poses[3 * item + 2],
        )
        return 0

    def _look(self, left: float, top: float, scale: float) -> cython.int:
        if left != self.canvas.left or top != self.canvas.top or scale != self.canvas.scale:
            self.canvas.look(left, top, scale)
        return 0
