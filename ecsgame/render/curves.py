"""Drawing ellipses, arcs and gradients. Units and colours are those of the Batch."""

from typing import Any

import cython

if not cython.compiled:
    from math import cos, fabs, sin

    from ecsgame.render.batch import Batch
    from ecsgame.render.quads import CURVES, EXTRA, GRADIENTS

# Forms, as the shaders number them.
_ELLIPSE = cython.declare(cython.double, -2.0)
_ARC = cython.declare(cython.double, -3.0)
_SECTOR = cython.declare(cython.double, -4.0)
_GRADIENT = cython.declare(cython.double, -5.0)
_WEDGE = cython.declare(cython.double, -5.5)

_RADIANS = cython.declare(cython.double, 0.017453292519943295)
_HUGE = cython.declare(cython.double, 1e12)


def ellipse(
    batch: Batch,
    x: float,
    y: float,
    width: float,
    height: float,
    angle: float,
    fill: cython.uint,
    outline: cython.uint,
    thickness: float,
) -> Any:
    if batch.sees(x, y, 0.5 * (width + height)) and width > 0.0 < height and fabs(angle) < _HUGE:
        half_width: float = 0.5 * width * batch.scale
        half_height: float = 0.5 * height * batch.scale
        at: cython.Py_ssize_t = batch.add_shape(CURVES, _ELLIPSE, fill, outline)
        batch.set_size(at, half_width, half_height, 0.0, thickness * batch.scale if thickness > 0.0 else 0.0)
        _place(batch, at, x, y, angle, half_width, half_height)


def arc(
    batch: Batch,
    x: float,
    y: float,
    radius: float,
    start: float,
    end: float,
    color: cython.uint,
    thickness: float,
) -> Any:
    """A line along a circle, between two angles from the right. With no `thickness`, the sector within."""
    if not (batch.sees(x, y, radius + thickness) and radius > 0.0 and fabs(start) + fabs(end) < _HUGE):
        return
    half_sweep: float = 0.5 * min(fabs(end - start), 360.0) * _RADIANS
    if thickness == 0.0 and fabs(end - start) >= 360.0:
        batch.circle(x, y, radius, color, 0, 0.0)
    elif half_sweep > 0.0:
        radius *= batch.scale
        thickness *= batch.scale
        at: cython.Py_ssize_t = batch.add_shape(CURVES, _ARC if thickness else _SECTOR, color, 0)
        batch.set_size(at, radius, cos(half_sweep), sin(half_sweep), thickness)
        _place(batch, at, x, y, 0.5 * (start + end), radius + 0.5 * thickness, radius + 0.5 * thickness)


def gradient(
    batch: Batch, x: float, y: float, width: float, height: float, colors: list[Any], direction: Any
) -> Any:
    """A box whose colours run "down" or "right", or a "radial" ellipse. Each two colours are one quad."""
    band: cython.Py_ssize_t
    if not (batch.sees(x, y, 0.5 * (width + height)) and width > 0.0 < height):
        return
    x, y = x * batch.scale + batch.origin_x, y * batch.scale + batch.origin_y
    width *= batch.scale
    height *= batch.scale
    left: float = x - 0.5 * width
    top: float = y - 0.5 * height
    bands: cython.Py_ssize_t = len(colors) - 1
    for band in range(bands):
        low: float = float(band) / bands
        high: float = float(band + 1) / bands
        at: cython.Py_ssize_t = batch.add_shape(GRADIENTS, _GRADIENT, colors[band], colors[band + 1])
        if direction == "radial":
            across: float = 0.5 * width * high + 1.0
            down: float = 0.5 * height * high + 1.0
            batch.set_size(at, low, high, low, high if band + 1 < bands else _HUGE)
            batch.numbers[at + EXTRA] = 0.5 * min(width, height)
            batch.set_rectangle(at, x, y, 1.0, 0.0, across, down, 2.0 * across / width, 2.0 * down / height)
            continue
        batch.set_size(at, low, high, 0.0, _HUGE)
        if direction == "down":
            batch.set_corner(at, 0, left, top + low * height, low, 0.0)
            batch.set_corner(at, 1, left + width, top + low * height, low, 0.0)
            batch.set_corner(at, 2, left, top + high * height, high, 0.0)
        else:
            batch.set_corner(at, 0, left + low * width, top, low, 0.0)
            batch.set_corner(at, 1, left + high * width, top, high, 0.0)
            batch.set_corner(at, 2, left + low * width, top + height, low, 0.0)


def fan(batch: Batch, points: Any, colors: list[Any]) -> Any:
    """A polygon with a colour at each corner, as wedges from its middle. `points` are x and y by turns.

    Says whether it could be drawn so, which it cannot if the wedges overlap.
    """
    count = len(colors)
    middle_x, middle_y = sum(points[0::2]) / count, sum(points[1::2]) / count
    arms = [(points[2 * it] - middle_x, points[2 * it + 1] - middle_y) for it in range(count)]
    areas = [arms[it - 1][0] * arms[it][1] - arms[it - 1][1] * arms[it][0] for it in range(count)]
    if min(areas) < -1e-6 and max(areas) > 1e-6:
        return False
    mean = [0.0, 0.0, 0.0, 0.0]
    for color in colors:
        share = (color >> 24) / (255.0 * 255.0 * count)
        for channel in range(4):
            mean[channel] += share * (color >> 8 * channel & 255 if channel < 3 else 255)
    x, y = middle_x * batch.scale + batch.origin_x, middle_y * batch.scale + batch.origin_y
    heights = {
        it: fabs(areas[it]) * batch.scale / abs(complex(*arms[it]) - complex(*arms[it - 1]))
        for it in range(count)
        if 1e-6 < fabs(areas[it]) < _HUGE
    }
    # A pixel more, for the edge to fade out in. All grow alike, or there would be pinholes between them.
    grown = 1.0 + 1.0 / max(min(heights.values(), default=1.0), 1.0)
    reach = grown * batch.scale
    for index, height in heights.items():
        (x1, y1), (x2, y2) = arms[index - 1], arms[index]
        at: cython.Py_ssize_t = batch.add_shape(GRADIENTS, _WEDGE, colors[index - 1], colors[index])
        batch.numbers[at + EXTRA] = height
        batch.set_size(at, mean[0], mean[1], mean[2], mean[3])
        batch.set_corner(at, 0, x, y, 0.0, 0.0)
        batch.set_corner(at, 1, x + x1 * reach, y + y1 * reach, grown, 0.0)
        batch.set_corner(at, 2, x + x2 * reach, y + y2 * reach, 0.0, grown)
    return True


def _place(
    batch: Batch,
    at: cython.Py_ssize_t,
    x: float,
    y: float,
    angle: float,
    half_width: float,
    half_height: float,
) -> cython.int:
    """The half sizes are in screen pixels. One more is added for the edge to fade out in."""
    x, y = x * batch.scale + batch.origin_x, y * batch.scale + batch.origin_y
    half_width += 1.0
    half_height += 1.0
    angle *= _RADIANS
    batch.set_rectangle(at, x, y, cos(angle), sin(angle), half_width, half_height, half_width, half_height)
    return 0
