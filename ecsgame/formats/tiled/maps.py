"""Reads a map with the tilesets and templates that it refers to."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ecsgame.errors import EcsGameError, InvalidValueError
from ecsgame.formats.documents import Record
from ecsgame.formats.tiled.cells import CellReader
from ecsgame.formats.tiled.layouts import Isometric, Layout, Staggered
from ecsgame.formats.tiled.model import (
    TILE_NUMBER,
    CellLayer,
    ImageLayer,
    MapLayer,
    MapObject,
    ObjectLayer,
    Slant,
    Tile,
    TiledMap,
)
from ecsgame.formats.tiled.objects import read_object
from ecsgame.formats.tiled.properties import read_color, read_properties
from ecsgame.formats.tiled.syntax import MAX_NESTING, open_document
from ecsgame.formats.tiled.tilesets import Tileset, read_picture

# Different tiles in use on one map.
MAX_TILES = 100_000
MAX_OBJECTS = 200_000
MAX_LAYERS = 10_000

_ORIENTATIONS = ("orthogonal", "isometric", "staggered", "hexagonal")
_RENDER_ORDERS = ("right-down", "right-up", "left-down", "left-up")
_LAYER_TYPES = ("tilelayer", "objectgroup", "imagelayer", "group")


def read_map(file: Path) -> TiledMap:
    return _map_from(open_document(file, "map"))


def read_tileset(file: Path) -> TiledMap:
    """An empty map that has this tileset."""
    size = {"width": 0, "height": 0, "tilewidth": 1, "tileheight": 1}
    tilesets = [{"firstgid": 1, "source": file.name}]
    return _map_from(Record({"orientation": "orthogonal", "tilesets": tilesets, **size}, file))


def _map_from(root: Record) -> TiledMap:
    layout = _read_layout(root)
    reader = _MapReader(root)
    layers = tuple(reader.layers(root, MapLayer(), depth=0))
    rows = root.integer("height", least=0)
    slant = Slant(rows * layout.width / 2, 0, layout.width / layout.height)
    return TiledMap(
        file=root.file,
        columns=root.integer("width", least=0),
        rows=rows,
        cell_width=root.integer("tilewidth", least=1),
        cell_height=root.integer("tileheight", least=1),
        layout=layout,
        slant=slant if layout.orientation == "isometric" else None,
        background=read_color(root, "backgroundcolor"),
        infinite=root.flag("infinite"),
        render_order=root.word("renderorder", _RENDER_ORDERS, "right-down"),
        parallax_origin=(root.number("parallaxoriginx", 0), root.number("parallaxoriginy", 0)),
        properties=read_properties(root),
        layers=layers,
        tiles=reader.tiles,
        classes=reader.classes,
        terrain_sets=reader.terrain_sets,
        find_tile=reader.spare_tile,
        files=reader.gather_files(layers),
    )


def _read_layout(root: Record) -> Layout:
    orientation = root.text("orientation").strip().lower()
    if orientation not in _ORIENTATIONS:
        raise root.error(
            f"{orientation[:40]} maps cannot be drawn. Choose another orientation in Tiled's Map Properties.",
            "orientation",
        )
    least = 2 if orientation in ("staggered", "hexagonal") else 1
    width, height = root.integer("tilewidth", least=least), root.integer("tileheight", least=least)
    if orientation == "orthogonal":
        return Layout(width, height)
    if orientation == "isometric":
        return Isometric(width, height, root.integer("height", least=0))
    axis = root.word("staggeraxis", ("x", "y"), "y")
    side = root.integer("hexsidelength", 0, least=0) if orientation == "hexagonal" else 0
    if side > (width if axis == "x" else height):
        raise root.error("a hexagon's side is longer than its tile. Shorten it.", "hexsidelength")
    return Staggered(width, height, side, axis, root.word("staggerindex", ("odd", "even"), "odd") == "even")


class _MapReader:
    def __init__(self, root: Record) -> None:
        self.tiles: dict[int, Tile] = {}
        self._infinite = root.flag("infinite")
        self._cells = CellReader()
        self._layer_count = self._object_count = 0
        self._external: dict[Path, Tileset] = {}
        self._templates: dict[Path, MapObject] = {}
        self._template_files: dict[str, Path] = {}
        self._tilesets = {
            entry.integer("firstgid", least=1): self._tileset(entry) for entry in root.children("tilesets")
        }
        self._first_gids = sorted(self._tilesets)
        self._files = {root.file}
        self._spare_tiles: dict[int, Tile] = {}
        self._classed = {
            first + number: name
            for first in self._first_gids
            for number, name in self._tilesets[first].classes().items()
        }
        self.classes = {name: gid for gid, name in reversed(self._classed.items())}
        self.terrain_sets = tuple(
            each for first in self._first_gids for each in self._tilesets[first].terrain_sets(first)
        )

    def gather_files(self, layers: tuple[MapLayer, ...]) -> frozenset[Path]:
        """With those of the tiles that play can name. A fault in such a tile shows when it is named."""
        tiles = list(self.tiles.values())
        terrains = (gid for each in self.terrain_sets for gid in (*each.marks, *each.icons))
        for gid in {*self._classed, *terrains} - self.tiles.keys():
            with suppress(EcsGameError):
                tiles.append(self._read_tile(gid))
        pictures = [layer.picture for layer in layers if isinstance(layer, ImageLayer)]
        for tile in tiles:
            pictures += [tile.picture, *(picture for picture, _ in tile.animation)]
        self._files.update(self._external, self._templates, (each.file for each in pictures if each))
        return frozenset(self._files)

    def spare_tile(self, gid: int) -> Tile:
        """One whose image is not among the map's files would be left out of a packed game."""
        if gid not in self._spare_tiles:
            tile = self._read_tile(gid)
            if not all(it.file in self._files for it in (tile.picture, *dict(tile.animation))):
                raise InvalidValueError(f"the map does not use the image of the gid {gid}. Give it a class.")
            self._spare_tiles[gid] = tile
        return self._spare_tiles[gid]

    def layers(self, parent: Record, group: MapLayer, depth: int) -> Iterator[MapLayer]:
        if depth > MAX_NESTING:
            raise parent.error(f"groups are nested too deeply. The limit is {MAX_NESTING} levels.")
        self._layer_count += len(parent.items("layers"))
        if self._layer_count > MAX_LAYERS:
            raise parent.error(f"the map has over {MAX_LAYERS:,} layers. Merge some of them.")
        for record in parent.children("layers"):
            kind = record.word("type", _LAYER_TYPES)
            layer = _within(group, record, kind)
            if kind == "group":
                yield from self.layers(record, layer, depth + 1)
            elif kind == "tilelayer":
                yield self._cell_layer(record, layer)
            elif kind == "objectgroup":
                yield self._object_layer(record, layer)
            else:
                yield ImageLayer(
                    **vars(layer),
                    picture=read_picture(record) if record.text("image", "") else None,
                    repeat_x=record.flag("repeatx"),
                    repeat_y=record.flag("repeaty"),
                )

    def _cell_layer(self, record: Record, layer: MapLayer) -> CellLayer:
        if not (self._infinite or "data" in record or "chunks" in record):
            raise record.error(f"the layer {layer.name!r} has no data. Save the map again.")
        rows = self._cells.read(record)
        gids: set[int] = set()
        for runs in rows.values():
            for _, run in runs:
                for gid in set(run) - gids:
                    if gid & TILE_NUMBER:
                        self._use_tile(gid, record, "data")
                    gids.add(gid)
        used = frozenset(gid for gid in gids if gid & TILE_NUMBER)
        return CellLayer(**vars(layer), rows=rows, gids=used)

    def _object_layer(self, record: Record, layer: MapLayer) -> ObjectLayer:
        self._object_count += len(record.items("objects"))
        if self._object_count > MAX_OBJECTS:
            raise record.error(f"the map has over {MAX_OBJECTS:,} objects. Split it into several maps.")
        objects = [self._object(each) for each in record.children("objects")]
        if record.word("draworder", ("topdown", "index"), "topdown") == "topdown":
            objects.sort(key=lambda each: each.y)
        return ObjectLayer(**vars(layer), objects=tuple(objects))

    def _object(self, record: Record) -> MapObject:
        found = read_object(record, self._template(record) if "template" in record else None)
        if found.shape != "tile":
            return found
        tile = self._use_tile(found.gid, record, "gid")
        return replace(
            found,
            class_name=found.class_name or tile.class_name,
            width=found.width or tile.picture.width,
            height=found.height or tile.picture.height,
            properties=tile.properties | found.properties,
        )

    def _template(self, instance: Record) -> MapObject:
        name = instance.text("template")
        if name not in self._template_files:
            self._template_files[name] = instance.linked_file("template")
        file = self._template_files[name]
        if file not in self._templates:
            root = open_document(file, "template")
            if "object" not in root:
                raise root.error("the template holds no object.")
            template = read_object(root.child("object"))
            if template.gid:
                template = replace(template, gid=self._gid_on_map(template.gid, root))
            self._templates[file] = template
        return self._templates[file]

    def _gid_on_map(self, gid: int, template: Record) -> int:
        """A template numbers its tileset by itself, and the map need not list that tileset."""
        entry = template.child("tileset")
        tileset = self._tileset(entry)
        number = (gid & TILE_NUMBER) - entry.integer("firstgid", 1)
        tile = tileset.tile(number) if number >= 0 else None
        if tile is None:
            raise template.error(f"the tileset {tileset.name!r} has no tile {number}.", "gid")
        spare = TILE_NUMBER - len(self._templates)
        self.tiles[spare] = tile
        return gid & ~TILE_NUMBER | spare

    def _tileset(self, entry: Record) -> Tileset:
        if "source" not in entry:
            return Tileset(entry)
        file = entry.linked_file("source")
        if file not in self._external:
            self._external[file] = Tileset(open_document(file, "tileset"))
        return self._external[file]

    def _use_tile(self, gid: int, user: Record, key: str) -> Tile:
        number = gid & TILE_NUMBER
        if number not in self.tiles:
            if len(self.tiles) >= MAX_TILES:
                raise user.error(f"the map uses more than {MAX_TILES:,} different tiles.", key)
            self.tiles[number] = self._read_tile(number, lambda problem: user.error(problem, key))
        return self.tiles[number]

    def _read_tile(self, gid: int, error: Callable[[str], Exception] = InvalidValueError) -> Tile:
        index = bisect_right(self._first_gids, gid) - 1
        if index < 0:
            raise error(f"no tileset has the gid {gid}. Add it to the map.")
        first = self._first_gids[index]
        tileset = self._tilesets[first]
        tile = tileset.tile(gid - first)
        if tile is None:
            raise error(
                f"the gid {gid} is tile {gid - first} of the tileset {tileset.name!r}, "
                "which has no such tile. Restore its image, or erase the tile in Tiled."
            )
        return tile


def _within(group: MapLayer, record: Record, kind: str) -> MapLayer:
    """A layer's settings, combined with those of the group that holds it."""
    name = record.text("name", "")
    red, green, blue, alpha = (part / 255 for part in read_color(record, "tintcolor") or [255] * 4)
    alpha *= min(record.number("opacity", 1, least=0), 1)
    x, y = record.number("offsetx", 0), record.number("offsety", 0)
    if kind == "imagelayer":
        # Before Tiled 0.15 an image layer's offset was its x and y.
        x, y = x + record.number("x", 0), y + record.number("y", 0)
    parallax_x = group.parallax[0] * record.number("parallaxx", 1)
    parallax_y = group.parallax[1] * record.number("parallaxy", 1)
    if max(abs(parallax_x), abs(parallax_y)) > 1e6:
        raise record.error("the parallax factor, with those of its groups, is over a million.")
    return MapLayer(
        place=record.place(),
        name=name,
        path=f"{group.path}/{name}" if group.path else name,
        visible=group.visible and record.flag("visible", True),
        tint=(
            group.tint[0] * red,
            group.tint[1] * green,
            group.tint[2] * blue,
            group.tint[3] * alpha,
        ),
        blend=record.text("mode", "").strip().lower() or group.blend,
        offset=(group.offset[0] + x, group.offset[1] + y),
        parallax=(parallax_x, parallax_y),
        properties=group.properties | read_properties(record),
    )
