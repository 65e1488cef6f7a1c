"""Drawing shapes, and the Figure components that hold them."""

from array import array
from itertools import compress
from typing import Any

import cython

from ecsgame.errors import InvalidValueError
from ecsgame.geometry.compound import Compound
from ecsgame.render.batch import packed
from ecsgame.render.borders import borders
from ecsgame.render.frame import blend_number
from ecsgame.render.strokes import stroke
from ecsgame.render.trapezoids import fill_polygon, fill_union

if not cython.compiled:
    from math import cos, fabs, sin, sqrt

    from ecsgame.features.physics.components import Collider
    from ecsgame.features.sprites.components import Figure
    from ecsgame.geometry.shapes import Box, Circle, Segment, Shape
    from ecsgame.render.batch import Batch, faded
    from ecsgame.render.painter import Painter


def draw_shape(
    batch: Batch,
    shape: Shape,
    x: float,
    y: float,
    angle: float,
    fill: cython.uint,
    outline: cython.uint = 0,
    thickness: float = 1.0,
    scale: float = 1.0,
    corner_radius: float = 0.0,
) -> Any:
    """Draws any shape. A segment of no radius is a line `thickness` wide, in whichever colour is given."""
    if batch is None or shape is None or not fabs(angle) < 1e12:
        return
    if not batch.sees(x, y, shape.reach * scale + thickness):
        return
    if isinstance(shape, Circle):
        batch.circle(x, y, shape.radius * scale, fill, outline, thickness)
    elif isinstance(shape, Box):
        width: float = (shape.right - shape.left) * scale
        height: float = (shape.bottom - shape.top) * scale
        batch.box(x, y, width, height, fill, outline, thickness, corner_radius * scale, angle)
    elif isinstance(shape, Segment):
        cosine: float = cos(angle * 0.017453292519943295) * scale
        sine: float = sin(angle * 0.017453292519943295) * scale
        start, end = shape.corners[0], shape.corners[len(shape.corners) - 1]
        x1: float = x + cosine * start[0] - sine * start[1]
        y1: float = y + sine * start[0] + cosine * start[1]
        x2: float = x + cosine * end[0] - sine * end[1]
        y2: float = y + sine * end[0] + cosine * end[1]
        if shape.radius > 0.0:
            batch.line(x1, y1, x2, y2, 2.0 * shape.radius * scale, fill, outline, thickness)
        else:
            batch.line(x1, y1, x2, y2, thickness, fill if fill else outline, 0, 0.0)
    elif isinstance(shape, Compound):
        parts = shape.arguments()[0]
        straight = [_has_straight_sides(part, corner_radius) for part in parts]
        # One by one, their soft edges would let the background through where they abut.
        is_union: cython.bint = fill != 0 and sum(straight) > 1
        if is_union:
            rings = [_placed(part.corners, x, y, angle, scale) for part in compress(parts, straight)]
            fill_union(batch, rings, fill)
        for part, is_straight in zip(parts, straight, strict=True):
            if len(part.corners) == 2 and part.radius == 0.0:
                draw_shape(batch, part, x, y, angle, fill, outline, thickness, scale)
            elif fill and not (is_union and is_straight):
                draw_shape(batch, part, x, y, angle, fill, 0, thickness, scale, corner_radius)
        for border in borders(shape, corner_radius) if outline else ():
            _draw_outline(batch, _placed(border, x, y, angle, scale), outline, thickness)
    elif len(shape._convex_parts()) == 1:
        batch.polygon(shape.corners, x, y, fill, outline, thickness, angle, scale)
    else:
        numbers = _placed(shape.corners, x, y, angle, scale)
        if fill:
            fill_polygon(batch, numbers, fill)
        if outline:
            _draw_outline(batch, numbers, outline, thickness)


def _has_straight_sides(shape: Shape, corner_radius: float) -> bool:
    return len(shape.corners) > 2 and not (corner_radius > 0.0 and isinstance(shape, Box))


def _placed(corners: Any, x: float, y: float, angle: float, scale: float) -> Any:
    cosine: float = cos(angle * 0.017453292519943295) * scale
    sine: float = sin(angle * 0.017453292519943295) * scale
    numbers = array("d")
    for across, down in corners:
        numbers.extend((x + cosine * across - sine * down, y + sine * across + cosine * down))
    return numbers


def _draw_outline(batch: Batch, numbers: Any, color: cython.uint, width: float) -> Any:
    """Just to the right of a loop, which is inside one that runs clockwise."""
    at: cython.Py_ssize_t
    count: cython.Py_ssize_t = len(numbers)
    if not width > 0.0:
        return
    half: float = 0.5 * width
    inset = array("d")
    for at in range(0, count, 2):
        x: float = numbers[at]
        y: float = numbers[at + 1]
        in_x: float = x - numbers[(at + count - 2) % count]
        in_y: float = y - numbers[(at + count - 1) % count]
        out_x: float = numbers[(at + 2) % count] - x
        out_y: float = numbers[(at + 3) % count] - y
        before: float = max(sqrt(in_x * in_x + in_y * in_y), 1e-12)
        after: float = max(sqrt(out_x * out_x + out_y * out_y), 1e-12)
        in_x, in_y, out_x, out_y = in_x / before, in_y / before, out_x / after, out_y / after
        cosine: float = in_x * out_x + in_y * out_y
        if cosine < -0.1 and in_x * out_y < in_y * out_x:
            # Around the end of a notch, where a mitre would reach far in.
            inset.extend((x - in_y * half, y + in_x * half))
            inset.extend((x + (in_x - out_x) * half / 2, y + (in_y - out_y) * half / 2))
            inset.extend((x - out_y * half, y + out_x * half))
        else:
            mitre: float = half / max(1.0 + cosine, 0.1)
            inset.extend((x - (in_y + out_y) * mitre, y + (in_x + out_x) * mitre))
    middle = array("d", [(inset[0] + inset[2]) / 2, (inset[1] + inset[3]) / 2])
    stroke(batch, middle + inset[2:] + inset[:2] + middle, array("d", [width]), array("I", [color]), True)


class FigurePainter(Painter):
    def __init__(self, world: Any, batch: Batch) -> None:
        Painter.__init__(self, world, batch, Figure, Collider)
        self.begin_frame()

    def begin_frame(self) -> None:
        """A colour that is a list may have been edited since the last."""
        self.fill: object = None
        self.outline: object = None
        self.fill_color = self.outline_color = 0

    def paint(self, entity: Any, drawing: Any, companion: Any, x: float, y: float, angle: float) -> Any:
        figure: Figure = drawing
        collider: Collider = companion
        shape: Shape | None = figure.shape
        if shape is None:
            if collider is None:
                raise InvalidValueError("it has no shape. Give it one, or give the entity a Collider.")
            shape = collider.shape
        self.last: Figure = figure
        self.shape: Shape = shape
        if figure.fill is not self.fill:
            self.fill_color = 0 if figure.fill is None else packed(figure.fill)
            self.fill = figure.fill
        if figure.outline is not self.outline:
            self.outline_color = 0 if figure.outline is None else packed(figure.outline)
            self.outline = figure.outline
        fill: cython.uint = self.fill_color
        if figure.fill is None and figure.outline is None:
            fill = 0xFFFFFFFF
        fill = faded(_whitened(fill, figure.flash), figure.alpha)
        outline: cython.uint = faded(_whitened(self.outline_color, figure.flash), figure.alpha)
        if figure.blend != "normal":
            self.batch.blend = blend_number(figure.blend)
        self.batch.seamless = figure.seamless and not isinstance(shape, Circle)
        self.batch.stand_on(y + shape.bottom * figure.scale)
        draw_shape(
            self.batch,
            shape,
            x,
            y,
            angle,
            fill,
            outline,
            figure.thickness,
            figure.scale,
            figure.corner_radius,
        )

    def end_of_likeness(
        self, drawings: list[Any], companions: list[Any], start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        row: cython.Py_ssize_t
        for row in range(start, end):
            if drawings[row] is not None and not self._is_alike(drawings[row], companions[row]):
                return row
        return end

    def _is_alike(self, figure: Figure, collider: Collider | None) -> bool:
        shape = collider.shape if figure.shape is None and collider is not None else figure.shape
        return shape is self.shape and (
            figure.fill is self.fill
            and figure.outline is self.outline
            and figure.thickness == self.last.thickness
            and figure.corner_radius == self.last.corner_radius
            and figure.alpha == self.last.alpha
            and figure.scale == self.last.scale
            and figure.blend is self.last.blend
            and figure.seamless == self.last.seamless
            and figure.flash == self.last.flash
        )


def _whitened(color: cython.uint, share: float) -> cython.uint:
    shift: cython.int
    if color and share > 0.0:
        for shift in range(0, 24, 8):
            color += cython.cast(cython.uint, (255 - (color >> shift & 255)) * min(share, 1.0) + 0.5) << shift
    return color
