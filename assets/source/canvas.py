"""A small supersampled vector painter. Lengths are pixels of the finished picture."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from .palette import INK, Ramp

Point = tuple[float, float]
Pictures = dict[str, Image.Image]

SAMPLES = 4  # Along each axis of a pixel.


@dataclass(frozen=True)
class Shape:
    """An area of a canvas. Shapes combine with `|`, `&` and `-`."""

    mask: Image.Image

    def __or__(self, other: "Shape") -> "Shape":
        return Shape(ImageChops.lighter(self.mask, other.mask))

    def __and__(self, other: "Shape") -> "Shape":
        return Shape(ImageChops.darker(self.mask, other.mask))

    def __sub__(self, other: "Shape") -> "Shape":
        return Shape(ImageChops.subtract(self.mask, other.mask))

    def paired(self) -> "Shape":
        """This shape and its mirror image across the middle of the canvas."""
        return self | Shape(ImageOps.mirror(self.mask))

    def moved(self, x: float, y: float) -> "Shape":
        mask = Image.new("L", self.mask.size)
        mask.paste(self.mask, (round(x * SAMPLES), round(y * SAMPLES)))
        return Shape(mask)

    def blurred(self, radius: float) -> "Shape":
        return Shape(self.mask.filter(ImageFilter.GaussianBlur(radius * SAMPLES)))

    def rounded(self, radius: float) -> "Shape":
        return self.blurred(radius)._above(127)

    def grown(self, distance: float) -> "Shape":
        """Wider by `distance` all round, or narrower if it is negative."""
        # A blurred edge is at 11% or 89% when 1.2 deviations from where it was.
        return self.blurred(abs(distance) / 1.2)._above(29 if distance > 0 else 226)

    def _above(self, level: int) -> "Shape":
        return Shape(self.mask.point([0] * (level + 1) + [255] * (255 - level)))


class Canvas:
    """A transparent picture. The origin is its centre and y points down."""

    def __init__(self, width: int, height: int) -> None:
        self.size = (width, height)
        self._image = Image.new("RGBA", (width * SAMPLES, height * SAMPLES))

    def polygon(self, *points: Point) -> Shape:
        mask = Image.new("L", self._image.size)
        ImageDraw.Draw(mask).polygon([self._sample(*point) for point in points], fill=255)
        return Shape(mask)

    def blob(self, *points: Point) -> Shape:
        """A polygon with its corners cut to curves. A point given twice stays sharp."""
        for _ in range(4):
            points = tuple(
                (x1 + (x2 - x1) * part, y1 + (y2 - y1) * part)
                for (x1, y1), (x2, y2) in zip(points, points[1:] + points[:1], strict=True)
                for part in (0.25, 0.75)
            )
        return self.polygon(*points)

    def ellipse(self, x: float, y: float, x_radius: float, y_radius: float) -> Shape:
        mask = Image.new("L", self._image.size)
        ImageDraw.Draw(mask).ellipse(self._corners(x, y, x_radius, y_radius), fill=255)
        return Shape(mask)

    def circle(self, x: float, y: float, radius: float) -> Shape:
        return self.ellipse(x, y, radius, radius)

    def box(self, x: float, y: float, width: float, height: float, radius: float = 0) -> Shape:
        """A box centred on (x, y)."""
        mask = Image.new("L", self._image.size)
        corners = self._corners(x, y, width / 2, height / 2)
        ImageDraw.Draw(mask).rounded_rectangle(corners, round(radius * SAMPLES), fill=255)
        return Shape(mask)

    def line(self, *points: Point, width: float) -> Shape:
        """A stroke with round ends and joints."""
        mask = Image.new("L", self._image.size)
        draw = ImageDraw.Draw(mask)
        draw.line([self._sample(*p) for p in points], fill=255, width=round(width * SAMPLES))
        for x, y in points:
            draw.ellipse(self._corners(x, y, width / 2, width / 2), fill=255)
        return Shape(mask)

    def star(self, x: float, y: float, outer: float, inner: float, tips: int = 5) -> Shape:
        corners = (polar(inner if i % 2 else outer, i * 180 / tips - 90) for i in range(2 * tips))
        return self.polygon(*((x + dx, y + dy) for dx, dy in corners))

    def union(self, shapes: Iterable[Shape]) -> Shape:
        whole = Shape(Image.new("L", self._image.size))
        for shape in shapes:
            whole |= shape
        return whole

    def fill(self, shape: Shape, top: str, bottom: str | None = None, opacity: float = 1) -> None:
        """Paint in one colour, or in a gradient from the shape's top to its bottom."""
        area = shape.mask.getbbox()
        if area is None:
            return
        mask = shape.mask.crop(area)
        paint = gradient(mask.size, top, bottom or top)
        paint.putalpha(mask.point([round(level * opacity) for level in range(256)]))
        self._image.alpha_composite(paint, area[:2])

    def solid(self, shape: Shape, ramp: Ramp, outline: float = 1.5, bevel: float = 2) -> None:
        """Paint in the house style: outlined in ink and lit from the upper left."""
        if outline:
            self.fill(shape.grown(outline), INK)
        self.fill(shape, ramp.base)
        self.fill(shape, ramp.light, ramp.dark, opacity=0.3)
        self.fill(shape - shape.moved(-bevel * 0.6, -bevel), ramp.dark, opacity=0.8)
        self.fill(shape - shape.moved(bevel * 0.35, bevel * 0.6), ramp.light, opacity=0.9)

    def glow(self, shape: Shape, color: str, radius: float, opacity: float = 1) -> None:
        self.fill(shape.blurred(radius), color, opacity=opacity)

    def lamp(self, shape: Shape, ramp: Ramp, reach: float = 2) -> None:
        """Paint something that gives off light: a halo, a coloured rim and a hot core."""
        self.glow(shape.grown(reach / 2), ramp.base, reach, opacity=0.8)
        self.fill(shape, ramp.base)
        self.glow(shape.grown(-reach * 0.6), ramp.light, reach / 4)

    def picture(self, scale: int = 1) -> Image.Image:
        return self._image.reduce(SAMPLES // scale)

    def _sample(self, x: float, y: float) -> Point:
        return round((x + self.size[0] / 2) * SAMPLES), round((y + self.size[1] / 2) * SAMPLES)

    def _corners(self, x: float, y: float, x_reach: float, y_reach: float) -> tuple[Point, Point]:
        right, bottom = self._sample(x + x_reach, y + y_reach)
        return self._sample(x - x_reach, y - y_reach), (right - 1, bottom - 1)


def polar(radius: float, degrees: float) -> Point:
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))


def gradient(size: tuple[int, int], top: str, bottom: str, middle: str | None = None) -> Image.Image:
    levels = Image.linear_gradient("L").resize((1, size[1]))
    return ImageOps.colorize(levels, top, bottom, middle).resize(size).convert("RGBA")


def sheet(frames: Sequence[Image.Image], columns: int | None = None) -> Image.Image:
    """Frames of one size in rows, left to right; in one row unless `columns` is given."""
    columns = columns or len(frames)
    width, height = frames[0].size
    image = Image.new("RGBA", (width * columns, height * math.ceil(len(frames) / columns)))
    for index, frame in enumerate(frames):
        image.paste(frame, (index % columns * width, index // columns * height))
    return image
