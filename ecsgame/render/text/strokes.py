"""The band around a glyph's contours, with round corners."""

from itertools import pairwise
from math import ceil, sqrt
from typing import Any

from PIL import Image

Point = tuple[float, float]


def stroke(
    font: Any, number: int, size: tuple[int, int], scale: float, pen: Point, radius: float
) -> Image.Image:
    """Covers what is within `radius` pixels of the contours of a HarfBuzz font's glyph."""
    from PIL import ImageDraw  # slow to load, as it brings FreeType

    # Pillow's lines have hard edges, so they are drawn too large and shrunk.
    zoom = 8 if radius < 2.5 else 4 if radius < 12 else 2
    contours = _Contours()
    font.draw_glyph_with_pen(number, contours)
    image = Image.new("L", (size[0] * zoom, size[1] * zoom))
    draw, reach = ImageDraw.Draw(image), radius * zoom
    for curve in contours.curves:
        controls = [((pen[0] + x * scale) * zoom, (pen[1] - y * scale) * zoom) for x, y in curve]
        points = _flattened(controls)
        draw.line(points, 255, round(2 * reach))
        for x, y in points[1:]:
            draw.ellipse((x - reach + 0.5, y - reach + 0.5, x + reach - 0.5, y + reach - 0.5), 255)
    return image.reduce(zoom)


def _flattened(controls: list[Point]) -> list[Point]:
    """Points along a Bézier curve, close enough to stay within a pixel of it."""
    (x1, y1), (x2, y2) = controls[0], controls[-1]
    steps = 1 if len(controls) == 2 else max(2, ceil(sqrt(abs(x2 - x1) + abs(y2 - y1)) / 2))
    return [_along(controls, step / steps) for step in range(steps + 1)]


def _along(controls: list[Point], share: float) -> Point:
    while len(controls) > 1:
        pairs = pairwise(controls)
        controls = [(x1 + (x2 - x1) * share, y1 + (y2 - y1) * share) for (x1, y1), (x2, y2) in pairs]
    return controls[0]


class _Contours:
    """A pen, with the method names that HarfBuzz calls. It keeps the control points of each curve."""

    def __init__(self) -> None:
        self.curves: list[tuple[Point, ...]] = []
        self._at: Point = (0, 0)

    def moveTo(self, point: Point) -> None:
        self._at = point

    def curveTo(self, *points: Point) -> None:
        self.curves.append((self._at, *points))
        self._at = points[-1]

    lineTo = qCurveTo = curveTo

    def closePath(self) -> None:
        """HarfBuzz has already drawn the line back to the start."""
