"""What a map holds, whichever syntax and version of Tiled it came from. Lengths are pixels."""

from array import array
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from ecsgame.formats.files import ManyFiles
from ecsgame.formats.tiled.layouts import Layout

# A cell holds a gid: a tile's number, with these flags in its top bits. Zero is an empty cell.
FLIP_X = 0x80000000
FLIP_Y = 0x40000000
FLIP_DIAGONAL = 0x20000000
# On a hexagonal map this is a turn of 120 degrees, and the diagonal flip one of 60.
TURN_120 = 0x10000000
TILE_NUMBER = 0x0FFFFFFF

Point = tuple[float, float]
Rgba = tuple[int, int, int, int]
Properties = dict[str, Any]


@dataclass(frozen=True)
class ObjectLink:
    """The value of a property that refers to another object of the map."""

    id: int


@dataclass(frozen=True)
class Untyped:
    """A member of a class in JSON, which does not say if text is a colour or a file, or a number an object.

    `folder` is that of the file that holds it.
    """

    value: str | int
    folder: Path


@dataclass(frozen=True)
class Picture:
    """A rectangle of an image file. Pixels of the colour `transparent` are not drawn."""

    file: Path
    x: int
    y: int
    width: int
    height: int
    transparent: Rgba | None = None


@dataclass(frozen=True)
class Label:
    """What a text object says, and how."""

    text: str
    size: float
    color: Rgba
    align: str
    vertical_align: str
    wrap: bool
    bold: bool


@dataclass(frozen=True)
class Slant:
    """Isometric coordinates, whose origin is at (x, y). Both axes count a cell's height to a cell."""

    x: float
    y: float
    # A cell's width over its height.
    aspect: float

    def offset(self, point: Point) -> Point:
        return (point[0] - point[1]) * self.aspect / 2, (point[0] + point[1]) / 2


@dataclass(frozen=True, kw_only=True)
class MapObject:
    """An object, with its template applied. It turns about (x, y), and `points` start from there.

    `shape` is rectangle, ellipse, capsule, point, polygon, polyline, text or tile.
    """

    place: str
    id: int
    name: str
    class_name: str
    shape: str
    x: float
    y: float
    width: float
    height: float
    rotation: float
    opacity: float
    visible: bool
    points: tuple[Point, ...]
    gid: int
    label: Label | None
    properties: Properties


@dataclass(frozen=True, kw_only=True)
class Tile:
    """A tile with the drawing options of its tileset.

    `animation` holds pictures with their milliseconds. `shapes` is the collision, from the top-left
    corner of the picture, or in `slant` if the tileset is isometric. `anchor` is the point that a tile object
    is placed by, in fractions of its size.
    """

    picture: Picture
    class_name: str
    properties: Properties
    animation: tuple[tuple[Picture, int], ...]
    shapes: tuple[MapObject, ...]
    slant: Slant | None
    offset: Point
    anchor: Point | None
    fills_cell: bool
    keeps_aspect: bool

    def picture_at(self, milliseconds: int) -> Picture:
        """As in Tiled, an animation stops at a frame of no duration."""
        if self.animation and all(duration for _, duration in self.animation):
            milliseconds %= sum(duration for _, duration in self.animation)
        for picture, duration in self.animation:
            if milliseconds < duration or not duration:
                return picture
            milliseconds -= duration
        return self.picture


@dataclass(frozen=True, kw_only=True)
class TerrainSet:
    """Tiles that join up. Terrains count from 1 in `marks`, where 0 is none, and `icons` are gids or 0.

    `marks` gives, by gid, the terrain at eight places clockwise from a tile's top, of which this set uses
    `places`. Among tiles with the same marks, `weights` are the chances that differ from 1.
    """

    names: tuple[str, ...]
    icons: tuple[int, ...]
    places: tuple[int, ...]
    marks: dict[int, tuple[int, ...]]
    weights: dict[int, float]


class Span(NamedTuple):
    """Cells side by side that hold the same gid."""

    column: int
    row: int
    length: int
    gid: int


@dataclass(frozen=True, kw_only=True)
class MapLayer:
    """What every layer has, with the groups around it applied. `tint` includes the opacity, from 0 to 1."""

    place: str = ""
    name: str = ""
    path: str = ""
    visible: bool = True
    tint: tuple[float, float, float, float] = (1, 1, 1, 1)
    blend: str = "normal"
    offset: Point = (0, 0)
    parallax: Point = (1, 1)
    properties: Properties = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class CellLayer(MapLayer):
    """A tile layer. Each row that has tiles holds runs of gids, each with its first column."""

    rows: dict[int, list[tuple[int, "array[int]"]]]
    gids: frozenset[int]

    def cells(self, wanted: frozenset[int] | None = None) -> Iterator[tuple[int, int, int]]:
        """The column, row and gid of each tile, or of each with a `wanted` gid, in reading order."""
        wanted = self.gids if wanted is None else wanted
        for row, runs in self.rows.items() if wanted else ():
            for first, gids in runs:
                for column, gid in enumerate(gids, first):
                    if gid in wanted:
                        yield column, row, gid

    def spans(self) -> Iterator[Span]:
        for row, runs in self.rows.items():
            for column, gids in runs:
                for gid, same in groupby(gids):
                    length = len(list(same))
                    if gid in self.gids:
                        yield Span(column, row, length, gid)
                    column += length


@dataclass(frozen=True, kw_only=True)
class ObjectLayer(MapLayer):
    """Objects, from back to front."""

    objects: tuple[MapObject, ...]


@dataclass(frozen=True, kw_only=True)
class ImageLayer(MapLayer):
    picture: Picture | None
    repeat_x: bool
    repeat_y: bool


@dataclass(frozen=True, kw_only=True)
class TiledMap(ManyFiles):
    """A map. `layers` go from back to front, `tiles` are those in use, and `files` all that it needs.

    `classes` holds the first gid of each class of tile, and `find_tile` reads a tile that is not in use.
    Objects are placed in `slant` if the map is isometric.
    """

    file: Path
    columns: int
    rows: int
    cell_width: int
    cell_height: int
    layout: Layout
    slant: Slant | None
    background: Rgba | None
    infinite: bool
    render_order: str
    parallax_origin: Point
    properties: Properties
    layers: tuple[MapLayer, ...]
    tiles: dict[int, Tile]
    classes: dict[str, int]
    terrain_sets: tuple[TerrainSet, ...]
    find_tile: Callable[[int], Tile] = field(compare=False)
    files: frozenset[Path]

    def tile(self, gid: int) -> Tile:
        return self.tiles.get(gid & TILE_NUMBER) or self.find_tile(gid & TILE_NUMBER)
