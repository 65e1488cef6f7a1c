"""Opening pictures, within a size that every graphics card can hold."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image

from ecsgame.errors import InvalidValueError

# Pixels on a side.
LARGEST_IMAGE = 8192

# Pillow hands some other formats to outside programs, which a game file must not be able to start.
FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TGA")
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tga")


def image_size(path: Path) -> tuple[int, int]:
    """Width and height, read from the header alone."""
    with _opened(path) as image:
        return image.size


def open_image(path: Path) -> Image.Image:
    """The picture as RGBA."""
    with _opened(path) as image:
        return image.convert("RGBA")


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    too_large = InvalidValueError(f"{path}: larger than the limit of {LARGEST_IMAGE} pixels on a side.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as image:
            if max(image.size) > LARGEST_IMAGE:
                raise too_large
            yield image
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError) as error:
        if error is too_large:
            raise
        raise InvalidValueError(f"{path}: not a whole {', '.join(FORMATS)} picture ({error}).") from None
