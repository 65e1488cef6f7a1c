"""The shape of a picture's opaque pixels."""

from functools import lru_cache

from PIL import Image

from ecsgame.errors import InvalidValueError
from ecsgame.geometry.compound import Compound
from ecsgame.geometry.shapes import Polygon
from ecsgame.geometry.silhouette import silhouette

# For each alpha, whether a pixel is solid.
SOLID = bytes(128) + bytes([1] * 128)


def opaque_shape(
    image: Image.Image, scale: tuple[float, float] = (1, 1), offset: tuple[float, float] = (0, 0)
) -> Compound:
    """Centred on `offset`. The image is RGBA."""
    return _traced(image.tobytes()[3::4].translate(SOLID), image.width, scale, offset)


@lru_cache(maxsize=64)
def _traced(solid: bytes, width: int, scale: tuple[float, float], offset: tuple[float, float]) -> Compound:
    rings = silhouette(solid, width)
    if not rings:
        raise InvalidValueError("its image has no pixel that is at least half opaque, so it has no shape.")
    return Compound(
        Polygon([(x * scale[0] + offset[0], y * scale[1] + offset[1]) for x, y in ring]) for ring in rings
    )
