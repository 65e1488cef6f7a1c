"""Builds a level from a Tiled map."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from ecsgame.core.faults import BAD_DATA
from ecsgame.core.prefabs import Parts, Prefabs, shift
from ecsgame.core.simulation import Simulation
from ecsgame.errors import InvalidValueError, suggest
from ecsgame.features.levels.components import TileLayer
from ecsgame.features.levels.ground import Ground
from ecsgame.features.levels.objects import ObjectMaker, tile_as_object
from ecsgame.features.levels.pictures import MapPictures
from ecsgame.features.sprites.components import Background
from ecsgame.formats.spelling import in_any_case
from ecsgame.formats.tiled.model import CellLayer, ImageLayer, MapLayer, MapObject, ObjectLayer, TiledMap
from ecsgame.formats.tiled.placement import place_in_cell, place_object
from ecsgame.geometry.partition import Point, Rectangle
from ecsgame.render.layers import Layer, Parallax


class TiledLevel:
    """`name` is what the game calls the map, and `solid` the layers that it wants solid."""

    def __init__(self, name: str, tiled: TiledMap, solid: tuple[str, ...] | None) -> None:
        self._tiled = tiled
        self._pictures = MapPictures(name, tiled)
        self._layers = tiled.layers if solid is None else _with_solid(tiled.layers, solid)

    def area(self) -> Rectangle:
        tiled = self._tiled
        left, top, right, bottom = 0, 0, tiled.columns, tiled.rows
        layers = [layer for layer in tiled.layers if isinstance(layer, CellLayer)]
        if tiled.infinite and (spans := [span for layer in layers for span in layer.spans()]):
            left, top = min(span.column for span in spans), min(span.row for span in spans)
            right = max(span.column + span.length for span in spans)
            bottom = max(span.row for span in spans) + 1
        width, height = tiled.cell_width, tiled.cell_height
        return left * width, top * height, right * width, bottom * height

    def variables(self) -> dict[str, Any]:
        """The map's own properties."""
        maker = ObjectMaker(self._tiled, self._pictures, Prefabs())
        return {name: maker.value(value, (0, 0)) for name, value in self._tiled.properties.items()}

    def things(self) -> Iterator[MapObject]:
        """Everything that can have a class and properties: objects, tiles and the tiles' shapes."""
        for number, tile in self._tiled.tiles.items():
            yield from (
                replace(tile_as_object(self._tiled, number), place=str(self._tiled.file)),
                *tile.shapes,
            )
        for layer in self._layers:
            yield from layer.objects if isinstance(layer, ObjectLayer) else ()

    def entities(self, world: Simulation) -> Iterator[Parts]:
        """From back to front, so that ids in ascending order keep Tiled's order of drawing."""
        maker = ObjectMaker(self._tiled, self._pictures, world.prefabs)
        ground = Ground(self._tiled)
        for index, layer in enumerate(self._layers):
            for parts in self._layer_entities(layer, index, maker, ground):
                with _at(layer.place):
                    self._put_on_layer(parts, layer, (world.view.width, world.view.height))
                yield parts
        with _at(str(self._tiled.file)):
            yield from ground.entities()

    def _layer_entities(
        self, layer: MapLayer, index: int, maker: ObjectMaker, ground: Ground
    ) -> Iterator[Parts]:
        tiled = self._tiled
        if isinstance(layer, ImageLayer) and layer.picture:
            yield {Background: self._pictures.background(layer, layer.picture)}
        elif isinstance(layer, ObjectLayer):
            for thing in layer.objects:
                with _at(thing.place):
                    yield from maker.entities(layer, thing, place_object(tiled, thing), ground)
        elif isinstance(layer, CellLayer):
            spawning = frozenset(gid for gid in layer.gids if maker.prefab(tiled.tile(gid).class_name))
            picture = self._pictures.tile_layer(layer, index)
            picture.left_out = tuple(sorted(spawning))
            yield {TileLayer: picture}
            with _at(layer.place):
                ground.add_cells(layer, layer.gids - spawning)
                for column, row, gid in layer.cells(spawning):
                    place = place_in_cell(tiled, gid)
                    x, y = place.x + column * tiled.cell_width, place.y + row * tiled.cell_height
                    thing = tile_as_object(tiled, gid)
                    yield from maker.entities(layer, thing, replace(place, x=x, y=y), ground)

    def _put_on_layer(self, parts: Parts, layer: MapLayer, view_size: Point) -> None:
        x, y = layer.offset
        if layer.parallax != (1, 1):
            parts.setdefault(Parallax, Parallax(*layer.parallax))
            if any(origin := self._tiled.parallax_origin):
                # Tiled lines its layers up when the middle of the view is on the origin.
                x += (1 - layer.parallax[0]) * (view_size[0] / 2 - origin[0])
                y += (1 - layer.parallax[1]) * (view_size[1] / 2 - origin[1])
        if (z := in_any_case("z", layer.properties)) in layer.properties:
            parts.setdefault(Layer, Layer(float(layer.properties[z])))
        shift(parts, x, y)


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
