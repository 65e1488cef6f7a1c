"""Decides which of a Tiled map's tiles and shapes are solid, and makes their colliders."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from ecsgame.core.motion import Position
from ecsgame.core.paths import spell_path
from ecsgame.core.prefabs import Parts, apply_value
from ecsgame.core.tags import Tags
from ecsgame.errors import InvalidValueError
from ecsgame.features.levels.members import annotation_at, typed
from ecsgame.features.levels.shapes import shape_pieces, tile_pieces, whole_tile
from ecsgame.features.levels.solids import Piece, Solids
from ecsgame.features.physics.components import Collider
from ecsgame.formats.tiled.model import CellLayer, MapLayer, MapObject, Properties, Tile, TiledMap
from ecsgame.formats.tiled.placement import Placement, place_in_cell
from ecsgame.geometry.partition import Point
from ecsgame.geometry.shapes import Shape

SOLID_TAG = "solid"


@dataclass(frozen=True)
class Material:
    """Pieces merge only if they agree in their tags and in the fields of their Collider."""

    tags: tuple[str, ...]
    one_way: bool
    fields: tuple[tuple[str, float], ...]

    @property
    def name(self) -> str:
        """Snapshots store it."""
        return json.dumps([self.tags, self.one_way, {path: float(value) for path, value in self.fields}])

    @property
    def blocks(self) -> bool:
        return not (self.one_way or dict(self.fields).get("Collider.sensor"))

    def collider(self, centre: Point, shape: Shape) -> Parts:
        collider = Collider(shape, one_way=self.one_way)
        parts = {Position: Position(*centre), Collider: collider, Tags: Tags(*self.tags)}
        for path, value in self.fields:
            apply_value(parts, path, value)
        return parts


def cell_pieces(tiled: TiledMap, layer: MapLayer, gid: int) -> list[tuple[Material, Piece]]:
    """From the corner of the cell. On interlocking cells, a tile with no shapes fills only its own."""
    tile, placement = tiled.tile(gid), place_in_cell(tiled, gid)
    whole = whole_tile(placement) if tiled.layout.stride == 1 else [Piece(tiled.layout.outline)]
    return _of_tile(layer, tile, placement, tile.properties, (tile.class_name,), whole)


def object_pieces(
    tiled: TiledMap, layer: MapLayer, thing: MapObject, placement: Placement
) -> list[tuple[Material, Piece]]:
    """From the origin of the layer."""
    tags = (thing.class_name, thing.name.strip())
    if thing.shape == "tile":
        return _of_tile(
            layer, tiled.tile(thing.gid), placement, thing.properties, tags, whole_tile(placement)
        )
    if not _is_solid(layer, thing.properties, by_default=False):
        return []
    material = _material(layer.properties | thing.properties, tags)
    return [(material, piece) for piece in shape_pieces(thing, placement)]


class Ground:
    """Gathers all that is solid on a map as it is built."""

    def __init__(self, tiled: TiledMap) -> None:
        self._tiled = tiled
        self._solids: dict[Material, Solids] = {}

    def add_cells(self, layer: CellLayer, gids: frozenset[int]) -> None:
        layout, pieces = self._tiled.layout, {}
        for gid in sorted(gids):
            found = cell_pieces(self._tiled, layer, gid)
            pieces[gid] = [(self._solids_of(material), piece) for material, piece in found]
        for span in layer.spans() if any(pieces.values()) else ():
            for solids, piece in pieces.get(span.gid, ()):
                for (x, y), count, step in layout.stretches((span.column, span.row), span.length):
                    solids.add_run(piece, layer.offset[0] + x, layer.offset[1] + y, count, step)

    def add_object(self, layer: MapLayer, thing: MapObject, placement: Placement) -> bool:
        """Whether the object is solid."""
        found = object_pieces(self._tiled, layer, thing, placement)
        for material, piece in found:
            self._solids_of(material).add_run(piece, *layer.offset)
        return bool(found)

    def entities(self) -> Iterator[tuple[Parts, str]]:
        for material, solids in self._solids.items():
            name = material.name
            for centre, shape in solids.merged():
                yield material.collider(centre, shape), name

    def _solids_of(self, material: Material) -> Solids:
        if material not in self._solids:
            self._solids[material] = Solids(material.one_way)
        return self._solids[material]


def _of_tile(
    layer: MapLayer,
    tile: Tile,
    placement: Placement,
    properties: Properties,
    tags: tuple[str, ...],
    whole: list[Piece],
) -> list[tuple[Material, Piece]]:
    if not _is_solid(layer, properties, by_default=bool(tile.shapes)):
        return []
    properties = layer.properties | properties
    if not tile.shapes:
        return [(_material(properties, tags), piece) for piece in whole]
    return [
        (_material(properties | shape.properties, (*tags, shape.class_name)), piece)
        for piece, shape in tile_pieces(tile, placement)
    ]


def _is_solid(layer: MapLayer, own: Properties, *, by_default: bool) -> bool:
    """A `solid` of false, on either, settles it. What scrolls at another speed is never where it seems."""
    said = [flag(properties, "solid") for properties in (layer.properties, own)]
    if False in said or layer.parallax != (1, 1):
        return False
    return by_default or True in said or bool(flag(layer.properties | own, "one_way"))


def _material(properties: Properties, tags: tuple[str, ...]) -> Material:
    spelt = {spell_path(name, [Collider]): value for name, value in properties.items()}
    fields = {
        path: typed(value, annotation_at(path, [Collider]))
        for path, value in spelt.items()
        if path.startswith("Collider.")
    }
    for path, value in fields.items():
        if not isinstance(value, int | float) or path == "Collider.shape":
            raise InvalidValueError(f"the property {path} is {value!r}. Make it a bool, an int or a float.")
    one_way = bool(flag(properties, "one_way") or fields.get("Collider.one_way"))
    tags = tags if fields.get("Collider.sensor") else (SOLID_TAG, *tags)
    return Material(tuple(filter(None, tags)), one_way, tuple(sorted(fields.items())))


def flag(properties: Properties, name: str) -> bool | None:
    """Before Tiled 0.16 every property was text."""
    value = next((value for key, value in reversed(properties.items()) if key.lower() == name), None)
    word = str(value).strip().lower()
    if value is not None and word not in ("true", "false", "1", "0"):
        raise InvalidValueError(f"the property {name} is {value!r}. Make it a bool.")
    return None if value is None else word in ("true", "1")
