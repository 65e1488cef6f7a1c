"""Images by name. "tiles.png#ff00ff" is tiles.png with that colour made transparent."""

import re
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageChops

from ecsgame.core.assets import Assets
from ecsgame.core.pictures import Picture
from ecsgame.core.scalars import plain
from ecsgame.errors import InvalidValueError
from ecsgame.formats.images import open_image
from ecsgame.render.atlas import Region
from ecsgame.render.batch import Batch


def region_of(batch: Batch, assets: Assets, name: str, repeats: bool = False) -> Region:
    """Where the image is in the batch's textures. A Picture's region may be kept only for this frame."""
    if isinstance(name, Picture):
        return batch.transients.region(name, repeats)
    return batch.atlas.region(load_image(assets, name), repeats)


def load_image(assets: Assets, name: str) -> Image.Image:
    if isinstance(name, Picture):
        return name._image
    if not isinstance(name := plain(name), str):
        raise no_image(name)
    if keyed := re.fullmatch(r"(.+)#([0-9a-f]{6})", name):
        return assets.load(keyed[1], _Keyed(bytes.fromhex(keyed[2])))
    return assets.load(name, open_image)


def no_image(value: object) -> InvalidValueError:
    return InvalidValueError(
        f"an image is a file's name or a Picture, not {type(value).__name__}. "
        "Picture(pixels) makes one from Pillow or NumPy."
    )


@dataclass(frozen=True)
class _Keyed:
    """A reader that equals any other for the same colour, so that the image is read only once."""

    color: bytes

    def __call__(self, path: Path) -> Image.Image:
        image = open_image(path)
        difference = ImageChops.difference(image, Image.new("RGBA", image.size, (*self.color, 255)))
        red, green, blue, _ = difference.split()
        differs = ImageChops.lighter(red, ImageChops.lighter(green, blue)).point([0] + [255] * 255)
        image.putalpha(ImageChops.darker(image.getchannel("A"), differs))
        return image
