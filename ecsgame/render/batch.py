"""Drawing images, shapes and text. Everything on screen goes through here. Needs no OpenGL."""

from functools import lru_cache
from typing import Any

import cython

from ecsgame.core.colors import rgba
from ecsgame.render.atlas import Atlas, Page
from ecsgame.render.frame import Pass
from ecsgame.render.lines import Content, Style, measure
from ecsgame.render.polygons import triangles
from ecsgame.render.runs import divide
from ecsgame.render.transients import Transients
from ecsgame.render.typesetting import Typesetter

if not cython.compiled:
    from math import ceil, cos, fabs, floor, fmod, sin, sqrt

    from ecsgame.render.atlas import Region
    from ecsgame.render.quads import BOXES, EXTRA, FLASH, SECOND_COLOR, TURNED, Quads

# Forms, as the shaders number them.
_QUAD = cython.declare(cython.double, 0.0)
_TRIANGLE = cython.declare(cython.double, -1.0)

_RADIANS = cython.declare(cython.double, 0.017453292519943295)
# Screen pixels added around a shape or a turned image, for its edge to fade out in.
_FRINGE = cython.declare(cython.double, 0.75)
# An upright image keeps hard edges, or seams would show between tiles.
_HARD_EDGE = cython.declare(cython.double, 1e4)
# Larger sizes and angles are not drawn: they mean nothing in 32 bits. NaN fails the same comparison.
_HUGE = cython.declare(cython.double, 1e12)
# Screen pixels. Keeps pixel centres off the borders between texels, where rounding would pick either.
_PIXEL_ART_NUDGE = cython.declare(cython.double, 1.0 / 64.0)


def packed(color: Any) -> Any:
    """A colour as the one number that the batch takes."""
    return _packed(tuple(color) if type(color) is list else color)


@lru_cache(maxsize=4096)
def _packed(color: Any) -> int:
    red, green, blue, alpha = rgba(color)
    return red | green << 8 | blue << 16 | alpha << 24


def faded(color: cython.uint, alpha: float) -> cython.uint:
    """A packed colour with its opacity multiplied by `alpha`."""
    if alpha >= 1.0:
        return color
    if not alpha > 0.0:
        return 0
    opacity: cython.uint = cython.cast(cython.uint, (color >> 24) * alpha + 0.5)
    return color & 0xFFFFFF | opacity << 24


class Batch(Quads):
    """Collects one frame, back to front, and drops what is out of sight.

    Positions are centres and angles are degrees clockwise, in the space last given to `look`, of which
    `left`, `top`, `right` and `bottom` are in sight. Colours come from `packed`; 0 is none.
    An outline lies inside its shape's edge. `width` and `height` are those of the pass, in screen pixels.
    Images are mixed with the colour `flash`. What is `seamless` leaves no gap beside its neighbour.
    """

    def __init__(self) -> None:
        Quads.__init__(self)
        self.atlas = Atlas()
        self.transients = Transients()
        self.typesetter = Typesetter(self.atlas)
        self.begin(1, 1)

    def begin(
        self, width: float, height: float, backdrop: cython.uint = 0, *, pixel_art: bool = False
    ) -> None:
        """Starts a frame of this many screen pixels, in one colour."""
        self.clear()
        self.typesetter.next_frame()
        self.transients.next_frame()
        self.size = (int(width), int(height))
        self.whole_pixels = pixel_art
        self.passes: list[Pass] = []
        self.reset_paint()
        self.begin_pass(clear=backdrop)

    def begin_pass(
        self, area: Any = None, target: Page | None = None, clear: Any = None, angle: float = 0.0
    ) -> None:
        """Draws within an area of the frame from now on, or of a page from `transients.target`. See Pass."""
        area = area or ((0, 0, target.width, target.height) if target else (0, 0, *self.size))
        angle = angle if fabs(angle) < _HUGE else 0.0
        self.passes.append(Pass(self.count, area, target, clear, angle))
        self.entity = self.first_of_entity = 0
        self.width, self.height = area[2], area[3]
        cosine: float = fabs(cos(angle * _RADIANS))
        sine: float = fabs(sin(angle * _RADIANS))
        # What is turned into the area comes from this far beyond it.
        self.margin_x = 0.5 * (self.width * cosine + self.height * sine - self.width)
        self.margin_y = 0.5 * (self.width * sine + self.height * cosine - self.height)
        self.look(0.0, 0.0, 1.0)

    def divided(self) -> list[tuple[Pass, list[Any]]]:
        """Each pass with its runs."""
        ends = [each.start for each in self.passes[1:]] + [self.count]
        return [(each, divide(self, each.start, end)) for each, end in zip(self.passes, ends, strict=True)]

    @property
    def runs(self) -> list[Any]:
        """One for each draw call."""
        return [run for _, runs in self.divided() for run in runs]

    def reset_paint(self) -> Any:
        """Takes back the blend mode, the filter and the flash that a painter has set."""
        self.blend = 0
        self.flash = 0
        self.pixel_art = self.whole_pixels
        self.seamless = False

    def look(self, left: float, top: float, scale: float) -> Any:
        """Puts (left, top) at the area's corner, with `scale` screen pixels to a unit."""
        self.scale = scale if 1e-9 < scale < 1e9 else 1.0
        self.corner_x = left
        self.corner_y = top
        self.left = left - self.margin_x / self.scale
        self.top = top - self.margin_y / self.scale
        self.right = left + (self.width + self.margin_x) / self.scale
        self.bottom = top + (self.height + self.margin_y) / self.scale
        self.origin_x = -left * self.scale
        self.origin_y = -top * self.scale
        # Between pixels, things that stand still would each be rounded their own way as the camera glides.
        if self.whole_pixels and fabs(self.origin_x) + fabs(self.origin_y) < _HUGE:
            self.origin_x = -ceil(-self.origin_x - 0.5)
            self.origin_y = -ceil(-self.origin_y - 0.5)

    def stand_on(self, foot: float) -> Any:
        """Sorts all of the entity that is being painted by this y, where its layer is sorted."""
        instance: cython.Py_ssize_t
        self.foot = foot
        for instance in range(self.first_of_entity, self.count):
            self.feet[instance] = foot

    def sees(self, x: float, y: float, reach: float) -> bool:
        """Whether anything within `reach` of the point may be in sight."""
        return (
            self.left - reach <= x <= self.right + reach
            and self.top - reach <= y <= self.bottom + reach
            and reach < _HUGE
        )

    def image(
        self,
        region: Region,
        x: float,
        y: float,
        width: float,
        height: float,
        angle: float = 0.0,
        tint: cython.uint = 0xFFFFFFFF,
    ) -> Any:
        """Stretches a region of `atlas` to a size. A negative width or height flips it."""
        if not self.sees(x, y, 0.5 * (fabs(width) + fabs(height))) or not fabs(angle) < _HUGE:
            return
        half_width: float = 0.5 * width * self.scale
        half_height: float = 0.5 * height * self.scale
        if region is None or tint >> 24 == 0 or fabs(half_width) < 1e-3 or fabs(half_height) < 1e-3:
            return
        while (
            not self.pixel_art
            and region.width > 4.0 * fabs(half_width) + 1.0
            and region.height > 4.0 * fabs(half_height) + 1.0
            and not region.page.is_target
        ):
            region = region.smaller()
        half_u: float = 0.5 * region.width
        half_v: float = 0.5 * region.height
        cosine: float = 1.0
        sine: float = 0.0
        sharpness: float = _HARD_EDGE
        if angle != 0.0:
            cosine = cos(angle * _RADIANS)
            sine = sin(angle * _RADIANS)
            if not (self.pixel_art or self.seamless) and fabs(cosine * sine) > 1e-9:
                sharpness = min(fabs(half_width) / half_u, fabs(half_height) / half_v)
                grow_x: float = 1.0 + _FRINGE / fabs(half_width)
                grow_y: float = 1.0 + _FRINGE / fabs(half_height)
                half_width, half_u = half_width * grow_x, half_u * grow_x
                half_height, half_v = half_height * grow_y, half_v * grow_y
        at: cython.Py_ssize_t = self.add_image(region, tint, sharpness)
        if sharpness != _HARD_EDGE:
            self.add_kind(TURNED)
        if self.flash:
            self.add_kind(FLASH)
            self.colors[at + SECOND_COLOR] = self.flash
        nudge: float = _PIXEL_ART_NUDGE if self.pixel_art else 0.0
        self.set_rectangle(
            at,
            x * self.scale + self.origin_x + nudge,
            y * self.scale + self.origin_y + nudge,
            cosine,
            sine,
            half_width,
            half_height,
            half_u,
            half_v,
        )

    def tile(
        self,
        region: Region,
        x: float,
        y: float,
        width: float,
        height: float,
        across: bool,
        down: bool,
        tint: cython.uint,
    ) -> Any:
        """Repeats a region that `repeats` as far as can be seen. Here (x, y) is one tile's top left."""
        nudge: float = _PIXEL_ART_NUDGE if self.pixel_art else 0.0
        left: float = x * self.scale + self.origin_x + nudge
        top: float = y * self.scale + self.origin_y + nudge
        width *= self.scale
        height *= self.scale
        if region is None or not (fabs(left) + fabs(top) + width + height < _HUGE and width > 0 < height):
            return
        while not self.pixel_art and region.width > 2.0 * width + 1.0 and region.height > 2.0 * height + 1.0:
            region = region.smaller()
        # Whole tiles are taken off here, in doubles, so that hours of scrolling lose no precision.
        left = fmod(left, width) if across else left
        top = fmod(top, height) if down else top
        x1: float = -self.margin_x if across else left
        y1: float = -self.margin_y if down else top
        x2: float = self.width + self.margin_x if across else left + width
        y2: float = self.height + self.margin_y if down else top + height
        # Along an axis that does not repeat, half a texel is left off so that the far edge does not bleed in.
        u1: float = (x1 - left) / width * region.width if across else 0.5
        v1: float = (y1 - top) / height * region.height if down else 0.5
        u2: float = (x2 - left) / width * region.width if across else region.width - 0.5
        v2: float = (y2 - top) / height * region.height if down else region.height - 0.5
        at: cython.Py_ssize_t = self.add_image(region, tint, _HARD_EDGE)
        self.set_size(at, 1e9, 1e9, 0.0, 0.0)  # u, v run from the page's corner, and without limit
        self.set_corner(at, 0, x1, y1, u1, v1)
        self.set_corner(at, 1, x2, y1, u2, v1)
        self.set_corner(at, 2, x1, y2, u1, v2)

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        fill: cython.uint,
        outline: cython.uint = 0,
        outline_width: float = 1.0,
        radius: float = 0.0,
        angle: float = 0.0,
    ) -> Any:
        """A rectangle whose corners are rounded by `radius`."""
        if not fabs(angle) < _HUGE:
            return
        cosine: float = 1.0
        sine: float = 0.0
        if angle != 0.0:
            cosine = cos(angle * _RADIANS)
            sine = sin(angle * _RADIANS)
        self._box(x, y, width, height, fill, outline, outline_width, radius, cosine, sine)

    def cover(self, color: cython.uint) -> None:
        """Lays a colour over the whole area."""
        if color >> 24:
            at: cython.Py_ssize_t = self.add_shape(BOXES, _QUAD, color, 0)
            self.set_size(at, _HUGE, _HUGE, 0.0, 0.0)
            reach: float = self.width + self.height
            self.set_rectangle(at, 0.5 * self.width, 0.5 * self.height, 1.0, 0.0, reach, reach, 0.0, 0.0)

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        fill: cython.uint,
        outline: cython.uint = 0,
        outline_width: float = 1.0,
    ) -> Any:
        self.box(x, y, 2.0 * radius, 2.0 * radius, fill, outline, outline_width, radius, 0.0)

    def line(
        self,
        x1: float,
        y1: float,
        x2: float,
        y2: float,
        thickness: float,
        fill: cython.uint,
        outline: cython.uint = 0,
        outline_width: float = 1.0,
    ) -> Any:
        """A line with round ends: a capsule."""
        length: float = sqrt((x2 - x1) * (x2 - x1) + (y2 - y1) * (y2 - y1))
        x: float = 0.5 * (x1 + x2)
        y: float = 0.5 * (y1 + y2)
        cosine: float = (x2 - x1) / length if length > 0.0 else 1.0
        sine: float = (y2 - y1) / length if length > 0.0 else 0.0
        self._box(
            x, y, length + thickness, thickness, fill, outline, outline_width, 0.5 * thickness, cosine, sine
        )

    def _box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        fill: cython.uint,
        outline: cython.uint,
        outline_width: float,
        radius: float,
        cosine: float,
        sine: float,
    ) -> cython.int:
        if not (self.sees(x, y, 0.5 * (width + height)) and width > 0.0 < height):
            return 0
        half_width: float = 0.5 * width * self.scale
        half_height: float = 0.5 * height * self.scale
        radius = min(radius * self.scale, half_width, half_height) if radius > 0.0 else 0.0
        outline_width = outline_width * self.scale if outline and outline_width > 0.0 else 0.0
        at: cython.Py_ssize_t = self.add_shape(BOXES, _QUAD, fill, outline if outline_width > 0.0 else 0)
        self.set_size(at, half_width, half_height, radius, outline_width)
        if self.seamless:
            self.numbers[at + EXTRA] = 1.0
        self.set_rectangle(
            at,
            x * self.scale + self.origin_x,
            y * self.scale + self.origin_y,
            cosine,
            sine,
            half_width + _FRINGE,
            half_height + _FRINGE,
            half_width + _FRINGE,
            half_height + _FRINGE,
        )
        return 0

    def polygon(
        self,
        corners: tuple[Any, ...],
        x: float,
        y: float,
        fill: cython.uint,
        outline: cython.uint = 0,
        outline_width: float = 1.0,
        angle: float = 0.0,
        scale: float = 1.0,
    ) -> Any:
        """A convex polygon whose `corners` run clockwise around (x, y)."""
        at: cython.Py_ssize_t
        corner: cython.Py_ssize_t
        first: cython.Py_ssize_t
        index: cython.Py_ssize_t
        mesh = triangles(corners)
        reach: float = mesh.reach
        if not (self.sees(x, y, reach * scale) and scale > 0.0 and fabs(angle) < _HUGE):
            return
        points = mesh.points
        outline_width = outline_width * self.scale if outline and outline_width > 0.0 else 0.0
        x = x * self.scale + self.origin_x
        y = y * self.scale + self.origin_y
        scale *= self.scale
        cosine: float = cos(angle * _RADIANS)
        sine: float = sin(angle * _RADIANS)
        # The shader measures from a box's corner, so distances are given as if the box were this large.
        half: float = 2.0 * reach * scale + 1.0
        for first in range(0, len(points), 24):
            at = self.add_shape(BOXES, _TRIANGLE, fill, outline)
            self.set_size(at, half, half, 0.0, outline_width)
            if self.seamless:
                self.numbers[at + EXTRA] = 1.0
            for corner in range(3):
                index = first + 8 * corner
                local_x: float = points[index] * scale + points[index + 4] * _FRINGE
                local_y: float = points[index + 1] * scale + points[index + 5] * _FRINGE
                self.set_corner(
                    at,
                    corner,
                    x + cosine * local_x - sine * local_y,
                    y + sine * local_x + cosine * local_y,
                    half + points[index + 2] * scale + points[index + 6] * _FRINGE,
                    half + points[index + 3] * scale + points[index + 7] * _FRINGE,
                )

    def text(
        self,
        text: Content,
        x: float,
        y: float,
        style: Style,
        color: cython.uint,
        outline: cython.uint = 0,
        angle: float = 0.0,
        alpha: float = 1.0,
        reveal: float = 1.0,
    ) -> None:
        """The first `reveal` of a text that `style` aligns to (x, y). `lines.measure` gives its size."""
        region: Region
        across: float
        down: float
        texel: float
        tint: cython.uint
        width, height = measure(text, style)
        if not (self.sees(x, y, width + height + style.size) and fabs(angle) < _HUGE and alpha > 0.0):
            return
        # On whole screen pixels, each texel of a glyph is one pixel.
        if angle == 0.0:
            x = (floor(x * self.scale + self.origin_x + 0.5) - self.origin_x) / self.scale
            y = (floor(y * self.scale + self.origin_y + 0.5) - self.origin_y) / self.scale
        marks, tiles, texel = self.typesetter.drawing(
            text, style, self.scale, color, outline, alpha < 1.0, reveal
        )
        cosine: float = cos(angle * _RADIANS)
        sine: float = sin(angle * _RADIANS)
        if tiles:
            across = (0.5 * (self.left + self.right) - x) / texel
            down = (0.5 * (self.top + self.bottom) - y) / texel
            reach: float = 0.5 * (self.right - self.left + self.bottom - self.top) / texel
            marks = self.typesetter.merged(
                tiles, cosine * across + sine * down, cosine * down - sine * across, reach
            )
        for region, across, down, tint in marks:
            self.image(
                region,
                x + (cosine * across - sine * down) * texel,
                y + (sine * across + cosine * down) * texel,
                region.width * texel,
                region.height * texel,
                angle,
                faded(tint, alpha),
            )
