"""Decides which of a Tiled map's tiles and shapes are solid, and makes their colliders."""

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

SOLID_TAG = "solid"


@dataclass(frozen=True)
class _Material:
    """Pieces merge only if they agree in their tags and in the fields of their Collider."""

    tags: tuple[str, ...]
    one_way: bool
    fields: tuple[tuple[str, float], ...]


class Ground:
    def __init__(self, tiled: TiledMap) -> None:
        self._tiled = tiled
        self._solids: dict[_Material, Solids] = {}

    def add_cells(self, layer: CellLayer, gids: frozenset[int]) -> None:
        tiled = self._tiled
        pieces = {}
        for gid in sorted(gids):
            tile = tiled.tile(gid)
            found = _of_tile(layer, tile, place_in_cell(tiled, gid), tile.properties, (tile.class_name,))
            pieces[gid] = [(self._solids_of(material), piece) for material, piece in found]
        for span in layer.spans() if any(pieces.values()) else ():
            x = layer.offset[0] + span.column * tiled.cell_width
            y = layer.offset[1] + span.row * tiled.cell_height
            for solids, piece in pieces.get(span.gid, ()):
                solids.add_run(piece, x, y, span.length, tiled.cell_width)

    def add_object(self, layer: MapLayer, thing: MapObject, placement: Placement) -> bool:
        """Whether the object is solid."""
        tags = (thing.class_name, thing.name.strip())
        if thing.shape == "tile":
            found = _of_tile(layer, self._tiled.tile(thing.gid), placement, thing.properties, tags)
        elif _is_solid(layer, thing.properties, by_default=False):
            material = _material(layer.properties | thing.properties, tags)
            found = [(material, piece) for piece in shape_pieces(thing, placement)]
        else:
            return False
        for material, piece in found:
            self._solids_of(material).add_run(piece, *layer.offset)
        return bool(found)

    def entities(self) -> Iterator[Parts]:
        for material, solids in self._solids.items():
            for centre, shape in solids.merged():
                collider = Collider(shape, one_way=material.one_way)
                parts = {Position: Position(*centre), Collider: collider, Tags: Tags(*material.tags)}
                for path, value in material.fields:
                    apply_value(parts, path, value)
                yield parts

    def _solids_of(self, material: _Material) -> Solids:
        if material not in self._solids:
            self._solids[material] = Solids(material.one_way)
        return self._solids[material]


def _of_tile(
    layer: MapLayer, tile: Tile, placement: Placement, properties: Properties, tags: tuple[str, ...]
) -> list[tuple[_Material, Piece]]:
    if not _is_solid(layer, properties, by_default=bool(tile.shapes)):
        return []
    properties = layer.properties | properties
    if not tile.shapes:
        return [(_material(properties, tags), piece) for piece in whole_tile(placement)]
    return [
        (_material(properties | shape.properties, (*tags, shape.class_name)), piece)
        for piece, shape in tile_pieces(tile, placement)
    ]


def _is_solid(layer: MapLayer, own: Properties, *, by_default: bool) -> bool:
    """A `solid` of false, on either, settles it. What scrolls at another speed is never where it seems."""
    said = [_flag(properties, "solid") for properties in (layer.properties, own)]
    if False in said or layer.parallax != (1, 1):
        return False
    return by_default or True in said or bool(_flag(layer.properties | own, "one_way"))


def _material(properties: Properties, tags: tuple[str, ...]) -> _Material:
    spelt = {spell_path(name, [Collider]): value for name, value in properties.items()}
    fields = {
        path: typed(value, annotation_at(path, [Collider]))
        for path, value in spelt.items()
        if path.startswith("Collider.")
    }
    for path, value in fields.items():
        if not isinstance(value, int | float) or path == "Collider.shape":
            raise InvalidValueError(f"the property {path} is {value!r}. Make it a bool, an int or a float.")
    one_way = bool(_flag(properties, "one_way") or fields.get("Collider.one_way"))
    tags = tags if fields.get("Collider.sensor") else (SOLID_TAG, *tags)
    return _Material(tuple(filter(None, tags)), one_way, tuple(sorted(fields.items())))


def _flag(properties: Properties, name: str) -> bool | None:
    """Before Tiled 0.16 every property was text."""
    value = next((value for key, value in reversed(properties.items()) if key.lower() == name), None)
    word = str(value).strip().lower()
    if value is not None and word not in ("true", "false", "1", "0"):
        raise InvalidValueError(f"the property {name} is {value!r}. Make it a bool.")
    return None if value is None else word in ("true", "1")
