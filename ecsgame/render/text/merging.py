"""Merging a text's glyphs and outlines into pictures that fade as one."""

from dataclasses import dataclass, field
from itertools import product
from math import hypot
from typing import NamedTuple

from PIL import Image, ImageChops

from ecsgame.render.atlas import Atlas, Region

# Pixels on a side. A larger text is cut up, and only the parts in sight are made.
TILE_SIZE = 2048


class Stamp(NamedTuple):
    """Coverage or a picture, its top left, and its packed colour."""

    image: Image.Image
    left: int
    top: int
    color: int


@dataclass
class Tile:
    left: int
    top: int
    width: int
    height: int
    stamps: list[Stamp] = field(default_factory=list)
    atlas: Atlas | None = None
    region: Region | None = None

    def is_within(self, x: float, y: float, radius: float) -> bool:
        apart = hypot(self.left + self.width / 2 - x, self.top + self.height / 2 - y)
        return apart <= radius + hypot(self.width, self.height) / 2

    def picture(self) -> Image.Image:
        """Each stamp takes the place of what it covers, so a see-through letter hides its outline too."""
        picture = Image.new("RGBa", (self.width, self.height))
        for image, left, top, color in self.stamps:
            *channels, alpha = color.to_bytes(4, "little")
            ink = (*(round(it * alpha / 255) for it in channels), alpha)
            # A picture, because Pillow pastes a bare colour as if its alpha were not multiplied in.
            paint, coverage = Image.new("RGBa", image.size, ink), image
            if image.mode == "RGBA":
                *colors, coverage = image.split()
                solid = Image.merge("RGBa", (*colors, Image.new("L", image.size, 255)))
                paint = ImageChops.multiply(solid, paint)
            picture.paste(paint, (left - self.left, top - self.top), coverage)
        return picture


def tiles_of(stamps: list[Stamp]) -> list[Tile]:
    if not stamps:
        return []
    left, top = min(it.left for it in stamps), min(it.top for it in stamps)
    right = max(it.left + it.image.width for it in stamps)
    bottom = max(it.top + it.image.height for it in stamps)
    tiles: dict[tuple[int, int], Tile] = {}
    for stamp in stamps:
        columns = range(
            stamp.left - (stamp.left - left) % TILE_SIZE, stamp.left + stamp.image.width, TILE_SIZE
        )
        rows = range(stamp.top - (stamp.top - top) % TILE_SIZE, stamp.top + stamp.image.height, TILE_SIZE)
        for x, y in product(columns, rows):
            if (x, y) not in tiles:
                tiles[x, y] = Tile(x, y, min(TILE_SIZE, right - x), min(TILE_SIZE, bottom - y))
            tiles[x, y].stamps.append(stamp)
    return [*tiles.values()]
