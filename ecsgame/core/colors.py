"""Turning a colour field into its four channels."""

from functools import lru_cache
from typing import Any

from PIL import ImageColor

from ecsgame.core.kinds import Color
from ecsgame.errors import InvalidValueError, suggest


def frozen(color: Any) -> Any:
    """Python may write a colour as a list, which no cache can keep."""
    return tuple(color) if type(color) is list else color


def rgba(color: Color) -> tuple[int, int, int, int]:
    """Red, green, blue and alpha, each from 0 to 255."""
    return _channels(frozen(color))


@lru_cache(maxsize=4096)
def _channels(color: Color) -> tuple[int, int, int, int]:
    channels: tuple[int, ...]
    if isinstance(color, str):
        try:
            channels = ImageColor.getrgb(color.strip())
        except ValueError:
            hint = suggest(color, ImageColor.colormap) or ' Write a name such as "gold", or "#rrggbb".'
            raise InvalidValueError(f"{color!r} is not a colour.{hint}") from None
    else:
        channels = color
    if len(channels) not in (3, 4) or not all(0 <= channel <= 255 for channel in channels):
        raise InvalidValueError(f"{color!r} is not a colour. Give three or four numbers from 0 to 255.")
    red, green, blue, alpha, *_ = (*map(round, channels), 255)
    return red, green, blue, alpha
