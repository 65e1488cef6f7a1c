"""Images that a game makes as it runs."""

import hashlib
from typing import Any

from PIL import Image

from ecsgame.core.scalars import plain
from ecsgame.errors import InvalidValueError
from ecsgame.formats.images import LARGEST_IMAGE


class Picture(str):
    """An image to use wherever a file's name can be: a copy of a Pillow image, or of a NumPy array.

    An array is rows of grey, RGB or RGBA, as whole numbers from 0 to 255 or as floats from 0 to 1. A Picture
    never changes, so snapshots share it. To show other pixels, make another.
    """

    _image: Image.Image

    def __new__(cls, pixels: Any) -> "Picture":
        if isinstance(pixels, Picture):
            return pixels
        image = pixels if isinstance(pixels, Image.Image) else _from_array(pixels)
        if not 1 <= min(image.size) <= max(image.size) <= LARGEST_IMAGE:
            raise InvalidValueError(
                f"a Picture has 1 to {LARGEST_IMAGE} pixels on a side, not {image.width}x{image.height}."
            )
        image = image.convert("RGBA")
        # As text it is a name that equal pixels share, which is all that digests and caches need.
        digest = hashlib.sha256(image.tobytes()).hexdigest()[:32]
        picture = super().__new__(cls, f"<picture {image.width}x{image.height} {digest}>")
        picture._image = image
        return picture

    @property
    def size(self) -> tuple[int, int]:
        return self._image.size

    def to_image(self) -> Image.Image:
        """A copy of its pixels, in RGBA."""
        return self._image.copy()

    def __deepcopy__(self, memo: object) -> "Picture":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Picture, (self._image,)


def as_image_name(image: Any) -> Any:
    """A Picture of a Pillow image or an array, or the text of a Path. Anything else is left as it is."""
    return Picture(image) if hasattr(type(image), "__array_interface__") else plain(image)


def _from_array(pixels: Any) -> Image.Image:
    if not hasattr(pixels, "dtype"):
        raise TypeError(
            f"a Picture is made of a Pillow image or a NumPy array, not a {type(pixels).__name__}"
        )
    kind, shape = pixels.dtype.kind, pixels.shape
    if kind not in "buif" or len(shape) < 2 or shape[2:] not in ((), (3,), (4,)) or not pixels.size:
        raise InvalidValueError(
            "a Picture's array holds numbers in the shape (height, width), (height, width, 3) or "
            f"(height, width, 4), not {pixels.dtype} in the shape {shape}."
        )
    if pixels.dtype != "uint8":
        # Arithmetic leaves floats a hair outside their range.
        low, high = (-1e-3, 1.001) if kind == "f" else (0, 255)
        if not low <= pixels.min() <= pixels.max() <= high:
            raise InvalidValueError(
                "a Picture's array holds whole numbers from 0 to 255 or floats from 0 to 1, "
                f"not {pixels.dtype} from {pixels.min()} to {pixels.max()}."
            )
        pixels = (pixels * 255.0 + 0.5 if kind in "bf" else pixels).astype("uint8")
    return Image.fromarray(pixels)
