"""Stretching the middle of an image and not its border, as for a panel."""

from itertools import product
from math import copysign, cos, isfinite, radians, sin
from typing import Any

from ecsgame.core.kinds import Point
from ecsgame.errors import InvalidValueError
from ecsgame.render.atlas import Region
from ecsgame.render.batch import Batch


def draw_slices(
    batch: Batch,
    region: Region,
    rotated: bool,
    border: Any,
    place: tuple[float, float, float, float, float],
    scale: Point,
    tint: int,
) -> None:
    """`place` is x, y, width, height and angle. `scale` is that of the border, on each axis."""
    left, top, right, bottom = border if isinstance(border, tuple | list) else (border,) * 4
    (x, y, width, height, angle), (scale_x, scale_y) = place, scale
    upright = (region.height, region.width) if rotated else (region.width, region.height)
    if min(left, top, right, bottom) < 0 or left + right >= upright[0] or top + bottom >= upright[1]:
        raise InvalidValueError(
            f"a nine_slice of {border} leaves no middle in a picture of {upright[0]}x{upright[1]}."
        )
    if rotated:
        left, top, right, bottom = bottom, left, top, right
        width, height, scale_x, scale_y, angle = height, width, scale_y, scale_x, angle - 90
    if not isfinite(angle):
        return
    cosine, sine = cos(radians(angle)), sin(radians(angle))
    columns = _slices(region.width, int(left), int(right), width, scale_x)
    rows = _slices(region.height, int(top), int(bottom), height, scale_y)
    batch.seamless = True
    for (first_x, texels_x, across, wide), (first_y, texels_y, down, high) in product(columns, rows):
        middle = (x + cosine * across - sine * down, y + sine * across + cosine * down)
        batch.image(region.part(first_x, first_y, texels_x, texels_y), *middle, wide, high, angle, tint)


def _slices(
    texels: int, near: int, far: int, length: float, scale: float
) -> list[tuple[int, int, float, float]]:
    """Along one axis: each slice's first texel and their number, then its middle and its length as drawn."""
    # A border that would not fit shrinks.
    scale = copysign(min(abs(scale), abs(length) / max(near + far, 1)), length)
    slices = [
        (0, near, (near * scale - length) / 2, near * scale),
        (near, texels - near - far, (near - far) * scale / 2, length - (near + far) * scale),
        (texels - far, far, (length - far * scale) / 2, far * scale),
    ]
    return [each for each in slices if each[1]]
