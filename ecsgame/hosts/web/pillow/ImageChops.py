from functools import partial

from .Image import Image
from .loops import pixels


def _combine(how: str, one: Image, other: Image) -> Image:
    out = one.copy()
    pixels("combine", out.data, other.data, how)
    return out


darker = partial(_combine, "darker")
difference = partial(_combine, "difference")
lighter = partial(_combine, "lighter")
multiply = partial(_combine, "multiply")
