"""Builds a level from a Tiled map."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Any, Literal

from ecsgame.core.faults import BAD_DATA
from ecsgame.core.prefabs import Parts, Prefabs, shift
from ecsgame.errors import InvalidValueError, NotFoundError, suggest
from ecsgame.features.levels.cells import TileCells
from ecsgame.features.levels.components import TileLayer
from ecsgame.features.levels.ground import Ground, Material, cell_pieces, flag, object_pieces
from ecsgame.features.levels.level import PREFABS, Filling, Level, Role, Value, overhang
from ecsgame.features.levels.objects import ObjectMaker, tile_as_object
from ecsgame.features.levels.pictures import MapPictures
from ecsgame.features.levels.solids import Piece
from ecsgame.features.levels.terrain import Terrains
from ecsgame.features.sprites.components import Background
from ecsgame.formats.spelling import in_any_case
from ecsgame.formats.tiled.layouts import Cell
from ecsgame.formats.tiled.model import (
    TILE_NUMBER,
    CellLayer,
    ImageLayer,
    MapLayer,
    MapObject,
    ObjectLayer,
    Properties,
    TiledMap,
)
from ecsgame.formats.tiled.placement import place_in_cell, place_object
from ecsgame.geometry.partition import Point, Rectangle
from ecsgame.geometry.shapes import Shape
from ecsgame.render.layers import Layer, Parallax


class TiledLevel(Level):
    """`name` is what the game calls the map, and `solid` the layers that it wants solid.

    A layer with parallax is never where it seems, so it is not among the `layers` of the grid.
    """

    def __init__(self, name: str, tiled: TiledMap, solid: tuple[str, ...] | None) -> None:
        super().__init__()
        self.tiled = tiled
        self.layout = tiled.layout
        self._pictures = MapPictures(name, tiled)
        self._layers = tiled.layers if solid is None else _with_solid(tiled.layers, solid)
        self._cell_layers = {
            index: layer
            for index, layer in enumerate(self._layers)
            if isinstance(layer, CellLayer) and layer.parallax == (1, 1)
        }
        self.layers = [*self._cell_layers, PREFABS]
        self.columns, self.rows = _extent(tiled)
        self._cells: dict[int, TileCells] = {}
        self._materials: dict[str, Material] = {}
        # By layer: how many gids it had when last measured, and how far their pieces leave a cell.
        self._overhangs: dict[int, tuple[int, float | None]] = {}

    def variables(self) -> dict[str, Any]:
        """The map's own properties."""
        maker = ObjectMaker(self.tiled, self._pictures, Prefabs())
        return {name: maker.value(value, (0, 0)) for name, value in self.tiled.properties.items()}

    def things(self) -> Iterator[MapObject]:
        """Everything that can have a class and properties: objects, tiles and the tiles' shapes."""
        for number, tile in self.tiled.tiles.items():
            yield from (
                replace(tile_as_object(self.tiled, number), place=str(self.tiled.file)),
                *tile.shapes,
            )
        for layer in self._layers:
            yield from layer.objects if isinstance(layer, ObjectLayer) else ()

    def names(self) -> list[str]:
        """Those that a cell can be set to, beside the prefabs."""
        return [*self._terrains.named, *self.tiled.classes]

    def entities(self) -> Iterator[tuple[Parts, Role]]:
        """Ids in ascending order keep Tiled's order of drawing."""
        ground = Ground(self.tiled)
        for index, layer in enumerate(self._layers):
            for parts, role in self._layer_entities(layer, index, ground):
                self._put_on_layer(parts, layer)
                yield parts, role
        with _at(str(self.tiled.file)):
            yield from ground.entities()

    def cells(self, layer: int) -> TileCells:
        if layer not in self._cells:
            self._cells[layer] = TileCells(self._cell_layers[layer], self.columns)
        return self._cells[layer]

    def value(self, layer: int, cell: Cell) -> Value:
        if layer == PREFABS:
            return super().value(layer, cell)
        gid = self.cells(layer).get(cell)
        return gid if gid & TILE_NUMBER else None

    def put(self, layer: int, cell: Cell, value: Value) -> None:
        if layer == PREFABS:
            super().put(layer, cell, value)
        else:
            self.cells(layer).put(cell, int(value or 0))
            if value and self.filling(layer, value).spawns:
                self.cells(layer).spawning.add(int(value))

    def runs(self, layer: int) -> Iterable[tuple[Cell, int, int | str]]:
        spans = () if layer == PREFABS else self._cell_layers[layer].spans()
        return (((span.column, span.row), span.length, span.gid) for span in spans)

    def cell_entities(self, layer: int, cell: Cell, value: int | str) -> Iterator[Parts]:
        if layer == PREFABS:
            yield from super().cell_entities(layer, cell, value)
        elif self.filling(layer, value).spawns:
            for parts in self._tile_entities(self._layers[layer], cell, int(value), Ground(self.tiled)):
                self._put_on_layer(parts, self._layers[layer])
                yield parts

    def loose_pieces(self) -> Iterator[tuple[str, Piece]]:
        for layer in self._layers:
            for thing in layer.objects if isinstance(layer, ObjectLayer) else ():
                if not self._maker.prefab(thing.class_name):
                    placement = place_object(self.tiled, thing)
                    yield from self._named(object_pieces(self.tiled, layer, thing, placement), layer)

    def cells_near(self, layer: int, area: Rectangle) -> Iterable[Cell]:
        if layer == PREFABS:
            return ()
        gids, (x, y) = self.cells(layer).gids, self._layers[layer].offset
        if self._overhangs.get(layer, (-1,))[0] != len(gids):
            pieces = [piece for gid in sorted(gids) for piece in self.filling(layer, gid).pieces]
            self._overhangs[layer] = len(gids), overhang(pieces, self.layout, (x, y)) if pieces else None
        if (reach := self._overhangs[layer][1]) is None:
            return ()
        return self._block_near((area[0] - x, area[1] - y, area[2] - x, area[3] - y), reach)

    def collider(self, material: str, centre: Point, shape: Shape) -> Parts:
        return self._materials[material].collider(centre, shape)

    def one_way(self, material: str) -> bool:
        return self._materials[material].one_way

    def find_layer(self, name: str) -> int:
        for index, layer in reversed(self._cell_layers.items()):
            if name.strip().casefold() in (layer.name.strip().casefold(), layer.path.strip().casefold()):
                return index
        hint = suggest(name, [layer.name for layer in self._cell_layers.values()])
        raise NotFoundError(f"the map has no tile layer {name!r} without parallax.{hint}")

    def resolve(self, content: str | int, layer: int | None) -> tuple[int, str | int]:
        """A terrain stays a name, and a class becomes a gid."""
        if isinstance(content, str):
            content = in_any_case(content, [*self.names(), *self.world.prefabs])
            if content not in self.names():
                if content not in self.world.prefabs:
                    hint = suggest(content, [*self.names(), *self.world.prefabs])
                    raise NotFoundError(f"{content!r} is no terrain, class of tile or prefab.{hint}")
                if layer is not None:
                    raise InvalidValueError(f"the prefab {content} has no tile, so it goes on no layer.")
                return PREFABS, content
            content = content if content in self._terrains.named else self.tiled.classes[content]
        if isinstance(content, int):
            if not 0 < content < 2**32:
                raise InvalidValueError(f"{content} is not the gid of a tile. To empty a cell, give None.")
            self.tiled.tile(content)
        return self._home_of(content) if layer is None else layer, content

    def paint(self, layer: int, cell: Cell, content: Value) -> dict[Cell, Value]:
        if layer == PREFABS or not self.tiled.terrain_sets:
            return {cell: content}
        cells, name = self.cells(layer), content if isinstance(content, str) else None
        gids = self._terrains.paint(cell, name, lambda place: cells.get(place) if self.has(place) else None)
        if isinstance(content, int) and self._terrains.name_of(content):
            return {cell: content}
        return {place: gid or None for place, gid in gids.items()} | ({} if name else {cell: content})

    @cached_property
    def _maker(self) -> ObjectMaker:
        return ObjectMaker(self.tiled, self._pictures, self.world.prefabs)

    @cached_property
    def _terrains(self) -> Terrains:
        return Terrains(self.tiled)

    @cached_property
    def _homes(self) -> dict[str | int, int]:
        """The front layer that was drawn with each tile, class, terrain or set of terrains."""
        homes: dict[str | int, int] = {}
        for index, layer in self._cell_layers.items():
            for gid in layer.gids:
                homes[gid & TILE_NUMBER] = homes[self._name_of(gid)] = index
        for terrains in self.tiled.terrain_sets:
            if drawn := [homes[name] for name in terrains.names if name in homes]:
                homes = dict.fromkeys(terrains.names, max(drawn)) | homes
        return homes

    def _home_of(self, content: str | int) -> int:
        if not self._cell_layers:
            raise InvalidValueError("the map has no tile layer to put it on. Add one in Tiled.")
        keys = [content] if isinstance(content, str) else [content & TILE_NUMBER, self._name_of(content)]
        return next((self._homes[key] for key in keys if key in self._homes), max(self._cell_layers))

    def _name_of(self, gid: int) -> str | int:
        return self._terrains.name_of(gid) or self.tiled.tile(gid).class_name or gid

    def _read_filling(self, layer: int, value: int | str) -> Filling:
        if layer == PREFABS:
            return Filling(value, spawns=True)
        gid, on = int(value), self._layers[layer]
        tile = self.tiled.tile(gid)
        with _at(on.place):
            cost = _path_cost(on.properties | tile.properties)
            if self._maker.prefab(tile.class_name):
                return Filling(self._name_of(gid), spawns=True, cost=cost)
            pieces = cell_pieces(self.tiled, on, gid)
        solid = any(material.blocks for material, _ in pieces)
        return Filling(self._name_of(gid), self._named(pieces, on), solid, cost=cost)

    def _named(self, pieces: list[tuple[Material, Piece]], layer: MapLayer) -> list[tuple[str, Piece]]:
        self._materials.update({material.name: material for material, _ in pieces})
        return [(material.name, piece.moved(*layer.offset)) for material, piece in pieces]

    def _layer_entities(self, layer: MapLayer, index: int, ground: Ground) -> Iterator[tuple[Parts, Role]]:
        tiled, maker = self.tiled, self._maker
        if isinstance(layer, ImageLayer) and layer.picture:
            yield {Background: self._pictures.background(layer, layer.picture)}, None
        elif isinstance(layer, ObjectLayer):
            for thing in layer.objects:
                with _at(thing.place):
                    for parts in maker.entities(layer, thing, place_object(tiled, thing), ground):
                        yield parts, None
        elif isinstance(layer, CellLayer):
            spawning = frozenset(gid for gid in layer.gids if maker.prefab(tiled.tile(gid).class_name))
            picture = replace(self._pictures.tile_layer(layer, index), left_out=tuple(sorted(spawning)))
            if (depth := self._depth_of(layer)) and depth.sort:
                yield {TileLayer: replace(picture, tiles="flat"), Layer: Layer(depth.z)}, None
                picture.tiles = "tall"
            yield {TileLayer: picture}, None
            with _at(layer.place):
                ground.add_cells(layer, layer.gids - spawning)
                for column, row, gid in layer.cells(spawning):
                    for parts in self._tile_entities(layer, (column, row), gid, ground):
                        yield parts, (index, column, row)

    def _tile_entities(self, layer: MapLayer, cell: Cell, gid: int, ground: Ground) -> Iterator[Parts]:
        place, (x, y) = place_in_cell(self.tiled, gid), self.layout.corner(cell)
        place = replace(place, x=place.x + x, y=place.y + y)
        return self._maker.entities(layer, tile_as_object(self.tiled, gid), place, ground)

    def _put_on_layer(self, parts: Parts, layer: MapLayer) -> None:
        x, y = layer.offset
        if layer.parallax != (1, 1):
            parts.setdefault(Parallax, Parallax(*layer.parallax))
            if any(origin := self.tiled.parallax_origin):
                # Tiled lines its layers up when the middle of the view is on the origin.
                x += (1 - layer.parallax[0]) * (self.world.view.width / 2 - origin[0])
                y += (1 - layer.parallax[1]) * (self.world.view.height / 2 - origin[1])
        if Layer not in parts and (depth := self._depth_of(layer)):
            parts[Layer] = depth
        shift(parts, x, y)

    def _depth_of(self, layer: MapLayer) -> Layer | None:
        """What the layer's properties say, and else the map's own Layer."""
        own, name = self.depth or Layer(), in_any_case("z", layer.properties)
        with _at(layer.place):
            by_y = flag(layer.properties, "y_sort")
            if self.depth is None and not by_y and name not in layer.properties:
                return None
            by_y = bool(own.sort and layer.parallax == (1, 1)) if by_y is None else by_y
            sort: Literal["y"] | None = "y" if by_y and not isinstance(layer, ImageLayer) else None
            return Layer(float(layer.properties.get(name, own.z)), sort=sort)


def _extent(tiled: TiledMap) -> tuple[range, range]:
    """An infinite map reaches as far as its tiles."""
    layers = [layer for layer in tiled.layers if isinstance(layer, CellLayer) and tiled.infinite]
    spans = [span for layer in layers for span in layer.spans()]
    if not spans:
        return range(tiled.columns), range(tiled.rows)
    return (
        range(min(span.column for span in spans), max(span.column + span.length for span in spans)),
        range(min(span.row for span in spans), max(span.row for span in spans) + 1),
    )


def _path_cost(properties: Properties) -> float | None:
    cost = next((value for name, value in reversed(properties.items()) if name.lower() == "path_cost"), None)
    if cost is not None and not (type(cost) in (int, float) and cost > 0):
        raise InvalidValueError(f"the property path_cost is {cost!r}. Make it an int or a float above zero.")
    return cost


def _with_solid(layers: tuple[MapLayer, ...], names: tuple[str, ...]) -> tuple[MapLayer, ...]:
    """A layer is named by itself, by its path, or by a group that holds it."""

    def names_of(layer: MapLayer) -> set[str]:
        return {name.strip().casefold() for name in (layer.name, layer.path, *layer.path.split("/"))}

    for name in names:
        if not any(name.strip().casefold() in names_of(layer) for layer in layers):
            hint = suggest(name, [layer.name for layer in layers])
            raise InvalidValueError(f"solid names {name!r}, but the map has no such layer.{hint}")
    wanted = {name.strip().casefold() for name in names}
    return tuple(
        replace(layer, properties=layer.properties | {"solid": bool(wanted & names_of(layer))})
        for layer in layers
    )


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except BAD_DATA as error:
        raise InvalidValueError(f"{place}: {error}") from None
