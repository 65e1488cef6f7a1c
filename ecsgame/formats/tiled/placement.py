"""Where Tiled puts a tile or an object. Drawing and collision both go by this, so they agree."""

import math
from dataclasses import dataclass

from ecsgame import maths
from ecsgame.formats.tiled.model import (
    FLIP_DIAGONAL,
    FLIP_X,
    FLIP_Y,
    TURN_120,
    MapObject,
    Point,
    Slant,
    TiledMap,
)


@dataclass(frozen=True)
class Placement:
    """A `width` by `height` picture is scaled, turned `angle` degrees clockwise, and centred on (x, y).

    A negative scale mirrors it. With a `slant` it lies on isometric ground.
    """

    x: float
    y: float
    width: float
    height: float
    angle: float = 0
    scale_x: float = 1
    scale_y: float = 1
    slant: Slant | None = None

    def apply(self, point: Point) -> Point:
        """Where a point lands that is measured from the picture's top-left corner."""
        scaled = (point[0] - self.width / 2) * self.scale_x, (point[1] - self.height / 2) * self.scale_y
        x, y = _turned(self.slant.offset(scaled) if self.slant else scaled, self.angle)
        return self.x + x, self.y + y


def place_in_cell(tiled: TiledMap, gid: int) -> Placement:
    """From the top-left corner of the cell's box. A tile of another size stands on its bottom left."""
    tile = tiled.tile(gid)
    size = tile.picture.width, tile.picture.height
    width, height = (tiled.cell_width, tiled.cell_height) if tile.fills_cell else size
    return _place_tile(tiled, gid, (0, tiled.layout.height), (0, 1), (width, height), 0)


def place_object(tiled: TiledMap, thing: MapObject) -> Placement:
    """From the origin of the object's layer."""
    if thing.shape != "tile":
        return place_shape(thing, tiled.slant)
    anchor = tiled.tile(thing.gid).anchor or ((0.5, 1) if tiled.slant else (0, 1))
    size = thing.width, thing.height
    return _place_tile(tiled, thing.gid, _origin(thing, tiled.slant), anchor, size, thing.rotation)


def place_shape(thing: MapObject, slant: Slant | None) -> Placement:
    """The box of an object that is no tile. A polygon, polyline or point has only its origin."""
    width, height = (0, 0) if thing.points or thing.shape == "point" else (thing.width, thing.height)
    left, top = _origin(thing, slant)
    slant = None if thing.shape == "text" else slant
    middle = width / 2, height / 2
    x, y = _turned(slant.offset(middle) if slant else middle, thing.rotation)
    return Placement(left + x, top + y, width, height, thing.rotation, slant=slant)


def _place_tile(tiled: TiledMap, gid: int, at: Point, anchor: Point, size: Point, angle: float) -> Placement:
    tile = tiled.tile(gid)
    width, height = size
    scale_x, scale_y = width / tile.picture.width, height / tile.picture.height
    if tile.keeps_aspect:
        scale_x = scale_y = min(scale_x, scale_y)
    x = (0.5 - anchor[0]) * width + tile.offset[0] * scale_x
    y = (0.5 - anchor[1]) * height + tile.offset[1] * scale_y
    flip_x, flip_y, turn = bool(gid & FLIP_X), bool(gid & FLIP_Y), 0
    if tiled.layout.orientation == "hexagonal":
        turn = 60 * bool(gid & FLIP_DIAGONAL) + 120 * bool(gid & TURN_120)
    elif gid & FLIP_DIAGONAL:
        # Swapping the axes is a mirroring and a quarter turn. The bottom left stays where it was.
        flip_x, flip_y, turn = flip_y, not flip_x, 90
        x, y = x + (height - width) / 2, y + (height - width) / 2
    x, y = _turned((x, y), angle)
    return Placement(
        at[0] + x,
        at[1] + y,
        tile.picture.width,
        tile.picture.height,
        angle + turn,
        -scale_x if flip_x else scale_x,
        -scale_y if flip_y else scale_y,
    )


def _origin(thing: MapObject, slant: Slant | None) -> Point:
    if slant is None:
        return thing.x, thing.y
    x, y = slant.offset((thing.x, thing.y))
    return slant.x + x, slant.y + y


def _turned(point: Point, angle: float) -> Point:
    # Rounding makes quarter turns exact.
    cos, sin = round(maths.cos(math.radians(angle)), 15), round(maths.sin(math.radians(angle)), 15)
    return point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos
