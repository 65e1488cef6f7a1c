"""Drawing lines through many points, with round joints that are no darker than the rest."""

from typing import Any

import cython

from ecsgame.render.frame import BLENDS

if not cython.compiled:
    from math import sqrt

    from ecsgame.render.batch import Batch
    from ecsgame.render.quads import EXTRA, STROKES

# The form, as the shaders number it, and the flags that are taken from it.
_STROKE = cython.declare(cython.double, -6.0)
_ENDS_LOOP = cython.declare(cython.double, 1.0)
_IS_ADDED = cython.declare(cython.double, 2.0)
# Screen pixels. A shorter piece has no direction to speak of.
_SHORTEST = cython.declare(cython.double, 0.01)


def stroke(batch: Batch, points: Any, widths: Any, colors: Any, closed: bool = False) -> Any:
    """`points` are x and y by turns. `widths` and `colors` have an item for each point, or one for all.

    A line that is `closed` ends where it began. It should do so part of the way along a side.
    """
    point: cython.Py_ssize_t
    count: cython.Py_ssize_t = len(points) // 2
    tapers: cython.Py_ssize_t = len(widths) > 1
    shades: cython.Py_ssize_t = len(colors) > 1
    scale: float = batch.scale
    plain: float = _STROKE - _IS_ADDED if BLENDS[batch.blend & 3] == "add" else _STROKE
    start: cython.Py_ssize_t = 0
    before: cython.Py_ssize_t = -1  # where the piece before began
    for point in range(1, count):
        x: float = points[2 * start]
        y: float = points[2 * start + 1]
        across: float = points[2 * point] - x
        down: float = points[2 * point + 1] - y
        length: float = sqrt(across * across + down * down)
        if length * scale < _SHORTEST:
            continue
        radius: float = 0.5 * widths[start * tapers]
        end_radius: float = 0.5 * widths[point * tapers]
        widest: float = max(radius, end_radius)
        if not (widest > 0.0 and batch.sees(x + 0.5 * across, y + 0.5 * down, 0.5 * length + widest)):
            start, before = point, -1
            continue
        cosine: float = across / length
        sine: float = down / length
        form: float = plain - _ENDS_LOOP if closed and point == count - 1 else plain
        at: cython.Py_ssize_t = batch.add_shape(STROKES, form, colors[start * shades], colors[point * shades])
        back_x: float = 1.0 if before < 0 else (points[2 * before] - x) * scale
        back_y: float = 0.0 if before < 0 else (points[2 * before + 1] - y) * scale
        length *= scale
        batch.set_size(
            at, length, radius * scale, cosine * back_x + sine * back_y, cosine * back_y - sine * back_x
        )
        batch.numbers[at + EXTRA] = end_radius * scale
        batch.numbers[at + EXTRA + 1] = -1.0 if before < 0 else 0.5 * widths[before * tapers] * scale
        x, y = x * scale + batch.origin_x, y * scale + batch.origin_y
        side: float = widest * scale + 0.75
        far: float = length + side
        batch.set_corner(at, 0, x + (sine - cosine) * side, y - (sine + cosine) * side, -side, -side)
        batch.set_corner(at, 1, x + cosine * far + sine * side, y + sine * far - cosine * side, far, -side)
        batch.set_corner(at, 2, x - (sine + cosine) * side, y + (cosine - sine) * side, -side, side)
        start, before = point, start
