"""Filling any polygon, or the union of several, with a sweep that cuts it into trapezoids."""

from operator import itemgetter
from typing import Any

import cython

if not cython.compiled:
    from math import ceil, fabs, floor, sqrt

    from ecsgame.render.batch import Batch
    from ecsgame.render.quads import BOXES

# The bits of a winding number that say whether a point is inside, by each rule.
_EVEN_ODD = cython.declare(cython.int, 1)
_NONZERO = cython.declare(cython.int, -1)
# Screen pixels. Sides this near each other are one seam.
_SEAM = cython.declare(cython.double, 0.01)
# Screen pixels. A side is nearly level with a corner until it has dropped or risen by this much.
_LEVEL = cython.declare(cython.double, 0.4)


class Edge:
    """A side from (`x`, `top`) down, on screen. A left one has faced its `partner` `since` some y.

    `winding` is 1 if its polygon runs up it, and -1 if down. Its line stands for the outline only from the
    column `first` up to `last`.
    """

    def __init__(self, x: float, top: float, slope: float, bottom: float, winding: cython.int) -> None:
        self.x, self.top, self.slope, self.bottom, self.winding = x, top, slope, bottom, winding
        self.partner: Edge | None = None
        self.since = top
        self.first = self.last = x

    def x_at(self, y: float) -> float:
        return self.x + (y - self.top) * self.slope

    def gap(self, x: float, y: float) -> float:
        """How far a point is to the right of its line."""
        return (x - self.x_at(y)) / sqrt(1.0 + self.slope * self.slope)


def fill_polygon(batch: Batch, points: Any, color: cython.uint) -> Any:
    """By the even-odd rule. `points` are x and y by turns."""
    _sweep(batch, _edges(batch, points), color, _EVEN_ODD)


def fill_union(batch: Batch, polygons: list[Any], color: cython.uint) -> Any:
    """Covers once what any of these clockwise polygons covers, with no seam where they abut."""
    _sweep(batch, [edge for points in polygons for edge in _edges(batch, points)], color, _NONZERO)


def _sweep(batch: Batch, waiting: list[Any], color: cython.uint, rule: cython.int) -> cython.int:
    """The cuts lie between rows of pixels."""
    edge: Edge
    waiting.sort(key=itemgetter(0), reverse=True)
    crossing: list[Any] = []
    y: float = floor(-batch.margin_y)
    limit: float = floor(batch.height + batch.margin_y) + 1.0
    while (waiting or crossing) and y < limit:
        row: float = y + 0.5
        for edge in crossing:
            if edge.bottom <= row:
                _end_span(batch, edge, y, color)
        crossing = [edge for edge in crossing if edge.bottom > row]
        while waiting and waiting[len(waiting) - 1][0] <= row:
            edge = waiting.pop()[1]
            if edge.bottom > row:
                crossing.append(edge)
        _sort_across(crossing, row)
        _pair_up(batch, crossing, y, color, rule)
        change: float = _next_change(
            crossing, row, min(waiting[len(waiting) - 1][0], limit) if waiting else limit
        )
        y = max(y + 1.0, floor(change))
    for edge in crossing:
        _end_span(batch, edge, y, color)
    return 0


def _pair_up(batch: Batch, edges: list[Any], y: float, color: cython.uint, rule: cython.int) -> cython.int:
    """Gives the left side of each span in this row its right side as a partner."""
    index: cython.Py_ssize_t
    left: Edge | None = None
    winding: cython.int = 0
    for index in range(len(edges)):
        edge: Edge = edges[index]
        winding += edge.winding
        if left is None:
            left = edge
            continue
        _end_span(batch, edge, y, color)
        if winding & rule:
            continue
        if index + 1 < len(edges):
            following: Edge = edges[index + 1]
            if following.x_at(y + 0.5) - edge.x_at(y + 0.5) < _SEAM:
                continue
        if left.partner is not edge:
            _end_span(batch, left, y, color)
            left.partner, left.since = edge, y
        left = None
    return 0


def _edges(batch: Batch, points: Any) -> list[Any]:
    """Each after its top. None if the polygon is out of sight, or has a wild corner."""
    index: cython.Py_ssize_t
    count: cython.Py_ssize_t = len(points)
    edges: list[Any] = []
    not_left: cython.bint = False
    not_right: cython.bint = False
    for index in range(0, count, 2):
        x1: float = points[index] * batch.scale + batch.origin_x
        y1: float = points[index + 1] * batch.scale + batch.origin_y
        x2: float = points[(index + 2) % count] * batch.scale + batch.origin_x
        y2: float = points[(index + 3) % count] * batch.scale + batch.origin_y
        not_left |= points[index] >= batch.left
        not_right |= points[index] <= batch.right
        winding: cython.int = 1 if y2 < y1 else -1
        start: float = x1 - _run_on(batch, points, (index + count - 2) % count, x2 - x1)
        end: float = x2 + _run_on(batch, points, (index + 2) % count, x2 - x1)
        if not fabs(start) + fabs(end) + fabs(y1) + fabs(y2) < 1e13:
            return []
        if y2 < y1:
            x1, y1, x2, y2 = x2, y2, x1, y1
        if y1 < y2:
            edge: Edge = Edge(x1, y1, (x2 - x1) / (y2 - y1), y2, winding)
            edge.first, edge.last = floor(min(start, end)), ceil(max(start, end))
            edges.append((y1, edge))
    return edges if not_left and not_right else []


def _run_on(batch: Batch, points: Any, index: cython.Py_ssize_t, way: float) -> float:
    """How far across the side from `index` runs while it is nearly level, if it goes the same `way`."""
    following: cython.Py_ssize_t = (index + 2) % len(points)
    across: float = (points[following] - points[index]) * batch.scale
    down: float = (points[following + 1] - points[index + 1]) * batch.scale
    return across / max(fabs(down) / _LEVEL, 1.0) if across * way > 0 else 0.0


def _sort_across(edges: list[Any], y: float) -> cython.int:
    """By insertion, as they are nearly in order."""
    index: cython.Py_ssize_t
    for index in range(1, len(edges)):
        edge: Edge = edges[index]
        place: cython.Py_ssize_t = index
        while place:
            other: Edge = edges[place - 1]
            if other.x_at(y) <= edge.x_at(y):
                break
            edges[place] = other
            place -= 1
        edges[place] = edge
    return 0


def _next_change(edges: list[Any], y: float, limit: float) -> float:
    """Where an edge next ends, or crosses its neighbour."""
    index: cython.Py_ssize_t
    for index in range(len(edges)):
        edge: Edge = edges[index]
        limit = min(limit, edge.bottom)
        if index:
            other: Edge = edges[index - 1]
            if other.slope > edge.slope:
                limit = min(limit, y + (edge.x_at(y) - other.x_at(y)) / (other.slope - edge.slope))
    return limit


def _end_span(batch: Batch, left: Edge, bottom: float, color: cython.uint) -> cython.int:
    """Draws a trapezoid, in parts if the line of a shallow side would run on and fade what is inside."""
    right: Edge | None = left.partner
    left.partner = None
    if right is None:
        return 0
    top: float = left.since
    x1: float = min(left.x_at(max(top, left.top)), left.x_at(min(bottom, left.bottom))) - 0.5
    x2: float = max(right.x_at(max(top, right.top)), right.x_at(min(bottom, right.bottom))) + 0.5
    x1, x2 = max(x1, -batch.margin_x - 1.0), min(x2, batch.width + batch.margin_x + 1.0)
    left_end: float = x2
    right_start: float = x1
    if min(left.gap(left.last + 0.5, top + 0.5), left.gap(left.last + 0.5, bottom - 0.5)) < 0.5:
        left_end = left.last
    if max(right.gap(right.first - 0.5, top + 0.5), right.gap(right.first - 0.5, bottom - 0.5)) > -0.5:
        right_start = right.first
    while x1 < x2:
        stop: float = min(x2, left_end if left_end > x1 else x2, right_start if right_start > x1 else x2)
        _add_box(
            batch,
            left if x1 < left_end else None,
            right if x1 >= right_start else None,
            x1,
            stop,
            top,
            bottom,
            color,
        )
        x1 = stop
    return 0


def _add_box(
    batch: Batch,
    left: Edge | None,
    right: Edge | None,
    x1: float,
    x2: float,
    top: float,
    bottom: float,
    color: cython.uint,
) -> cython.int:
    """Its u and v are the distances outside the two sides."""
    # The shader measures from a box's corner, so distances are given as if the box were this large.
    half: float = max(_inside(left, 1.0, x2, top), _inside(left, 1.0, x2, bottom), 0.0)
    half = max(half, _inside(right, -1.0, x1, top), _inside(right, -1.0, x1, bottom)) + 2.0
    at: cython.Py_ssize_t = batch.add_shape(BOXES, 0.0, color, 0)
    batch.set_size(at, half, half, 0.0, 0.0)
    corner: cython.int
    for corner in range(3):
        x: float = x2 if corner == 1 else x1
        y: float = bottom if corner == 2 else top
        batch.set_corner(at, corner, x, y, half - _inside(left, 1.0, x, y), half - _inside(right, -1.0, x, y))
    return 0


def _inside(edge: Edge | None, way: float, x: float, y: float) -> float:
    """How far a point is from a side along `way`. With no side, it is well clear."""
    return 1.0 if edge is None else way * edge.gap(x, y)
