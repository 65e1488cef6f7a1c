"""Images by name. "tiles.png#ff00ff" is tiles.png with that colour made transparent."""

import re
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageChops

from ecsgame.core.assets import Assets
from ecsgame.formats.images import open_image


def load_image(assets: Assets, name: str) -> Image.Image:
    if keyed := re.fullmatch(r"(.+)#([0-9a-f]{6})", name):
        return assets.load(keyed[1], _Keyed(bytes.fromhex(keyed[2])))
    return assets.load(name, open_image)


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
