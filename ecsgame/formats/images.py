"""Opening pictures, within a size that every graphics card can hold."""

import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from PIL import ExifTags, Image, ImageFile

from ecsgame.errors import InvalidValueError

# Pixels on a side.
LARGEST_IMAGE = 8192

# Pillow hands some other formats to outside programs, which a game file must not be able to start.
FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TGA")
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tga")

# What sets a photo upright, by its EXIF orientation. From 5 on, width and height change places.
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def image_size(path: Path) -> tuple[int, int]:
    """Width and height, read from the header alone."""
    with _opened(path) as image:
        return (image.height, image.width) if _orientation(image) >= 5 else image.size


def open_image(path: Path) -> Image.Image:
    """The picture as RGBA, upright."""
    with _opened(path) as image:
        turn = _UPRIGHT.get(_orientation(image))
        picture = _as_rgba(image)
        return picture if turn is None else picture.transpose(turn)


def _orientation(image: Image.Image) -> int:
    # Damaged metadata does not spoil a picture. A PNG's own getexif() would decode all its pixels.
    with suppress(SyntaxError, ValueError, struct.error):
        orientation = Image.Image.getexif(image).get(ExifTags.Base.Orientation)
        return orientation if type(orientation) is int and orientation in _UPRIGHT else 1
    return 1


def _as_rgba(image: ImageFile.ImageFile) -> Image.Image:
    """Pillow clips 16-bit grey to white, and leaves a PNG's transparent colour at the file's own depth."""
    clear = image.info.get("transparency")
    if image.mode == "I;16":
        levels, grey = range(1 << 16), image.convert("I")
        grey.info.clear()
        picture = grey.point([level >> 8 for level in levels], "L").convert("RGBA")
        picture.putalpha(grey.point([255 * (level != clear) for level in levels], "L"))
        return picture
    if clear is not None and image.format == "PNG" and image.tile:
        match image.tile[0][3]:
            case "L;2":
                image.info["transparency"] = (clear & 3) * 85
            case "L;4":
                image.info["transparency"] = (clear & 15) * 17
            case "RGB;16B":
                image.info["transparency"] = tuple(channel >> 8 for channel in clear)
    return image.convert("RGBA")


@contextmanager
def _opened(path: Path) -> Iterator[ImageFile.ImageFile]:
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
