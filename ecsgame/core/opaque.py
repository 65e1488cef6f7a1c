"""The shape of a picture's opaque pixels."""

from functools import lru_cache

from PIL import Image

from ecsgame.core.kinds import Point
from ecsgame.errors import InvalidValueError
from ecsgame.geometry.compound import Compound
from ecsgame.geometry.shapes import Polygon
from ecsgame.geometry.silhouette import silhouette

# For each alpha, whether a pixel is solid.
SOLID = bytes(128) + bytes([1] * 128)


def opaque_shape(
    image: Image.Image, scale: Point = (1, 1), offset: Point = (0, 0), *, rotated: bool = False
) -> Compound:
    """Centred on `offset`. The image is RGBA, and if `rotated` lies a quarter turn clockwise."""
    return _traced(image.tobytes()[3::4].translate(SOLID), image.width, scale, offset, rotated)


@lru_cache(maxsize=64)
def _traced(solid: bytes, width: int, scale: Point, offset: Point, rotated: bool) -> Compound:
    rings = [[(y, -x) if rotated else (x, y) for x, y in ring] for ring in silhouette(solid, width)]
    if not rings:
        raise InvalidValueError("its image has no pixel that is at least half opaque, so it has no shape.")
    return Compound(
        Polygon([(x * scale[0] + offset[0], y * scale[1] + offset[1]) for x, y in ring]) for ring in rings
    )
