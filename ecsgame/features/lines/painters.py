"""Drawing Line and Trail components."""

from array import array
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from math import ceil, isfinite
from typing import Any

from ecsgame.core.colors import frozen, rgba
from ecsgame.core.kinds import Color, Point
from ecsgame.core.motion import Position
from ecsgame.core.simulation import Simulation
from ecsgame.errors import InvalidValueError
from ecsgame.features.lines.components import Line, Trail
from ecsgame.geometry.vec import Vec
from ecsgame.render.batch import Batch, faded, packed
from ecsgame.render.frame import blend_number
from ecsgame.render.painter import Painter
from ecsgame.render.strokes import stroke


class LinePainter(Painter):
    def __init__(self, world: Simulation, batch: Batch) -> None:
        super().__init__(world, batch, Line)

    def paint(self, entity: int, drawing: Line, companion: Any, x: float, y: float, angle: float) -> None:
        if not isfinite(angle):
            return
        points = [Vec(*point).rotated(angle) + Vec(x, y) for point in drawing.points]
        if drawing.to is not None and self.world.alive(drawing.to) and self.world.has(drawing.to, Position):
            points.append(Vec(*self.poses.of(drawing.to)[:2]))
        closed = drawing.closed and len(points) > 2
        if closed:
            middle = (points[0] + points[1]) / 2
            points = [middle, *points[1:], points[0], middle]
        if points:
            self.batch.blend = blend_number(drawing.blend)
            width, color = (
                array("d", [drawing.thickness]),
                array("I", [faded(packed(drawing.color), drawing.alpha)]),
            )
            stroke(self.batch, array("d", chain.from_iterable(points)), width, color, closed)


class TrailPainter(Painter):
    def __init__(self, world: Simulation, batch: Batch) -> None:
        super().__init__(world, batch, Trail)

    def paint(self, entity: int, drawing: Trail, companion: Any, x: float, y: float, angle: float) -> None:
        length = ceil(self.world.ticks(drawing.lifetime)) + 1
        known, lag = drawing.points, 1.0 - self.blend
        points = known[:length]
        if len(points) < 2:
            return
        points[0] = _between(known[0], known[1], lag)
        if len(known) > length:
            points[-1] = _between(known[length - 1], known[length], lag)
        stops = tuple(map(frozen, drawing.colors))
        widths, colors = _along(tuple(drawing.widths), stops, drawing.fade, len(points))
        self.batch.blend = blend_number(drawing.blend)
        stroke(self.batch, array("d", chain.from_iterable(points)), widths, colors)


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


@lru_cache(maxsize=256)
def _along(widths: tuple[float, ...], colors: tuple[Color, ...], fade: bool, count: int) -> tuple[Any, Any]:
    """The width and the packed colour at each of `count` points."""
    if not (widths and colors):
        raise InvalidValueError("its widths and colors are each a list of at least one.")
    shares = [point / (count - 1) for point in range(count)]
    channels = list(zip(*map(rgba, colors), strict=True))
    inks = [packed(tuple(round(_at(channel, share)) for channel in channels)) for share in shares]
    if fade:
        inks = [faded(ink, 1 - share) for ink, share in zip(inks, shares, strict=True)]
    return array("d", [_at(widths, share) for share in shares]), array("I", inks)


def _at(stops: Sequence[float], share: float) -> float:
    index, rest = divmod(share * (len(stops) - 1), 1)
    before, after = stops[int(index)], stops[min(int(index) + 1, len(stops) - 1)]
    return before + (after - before) * rest
