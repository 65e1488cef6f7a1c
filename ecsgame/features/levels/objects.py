"""Makes entities of a Tiled map's objects."""

import logging
from collections.abc import Collection, Iterator
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from ecsgame.core.annotations import interpret
from ecsgame.core.kinds import EntityId, Kind
from ecsgame.core.motion import Rotation
from ecsgame.core.paths import spell_path
from ecsgame.core.prefabs import Parts, Prefab, Prefabs, apply_value, shift
from ecsgame.core.tags import Tags
from ecsgame.errors import InvalidValueError
from ecsgame.features.animation.components import Animation
from ecsgame.features.levels.ground import Ground
from ecsgame.features.levels.members import annotation_at, typed
from ecsgame.features.levels.pictures import MapPictures, label_text
from ecsgame.features.levels.shapes import shape_pieces, tile_pieces
from ecsgame.features.levels.solids import Piece
from ecsgame.features.navigation.components import Patrol
from ecsgame.features.physics.components import Collider
from ecsgame.features.sprites.components import Figure, Sprite, Text
from ecsgame.formats.spelling import in_any_case
from ecsgame.formats.tiled.model import MapLayer, MapObject, ObjectLayer, ObjectLink, TiledMap
from ecsgame.formats.tiled.objects import BLANK_OBJECT
from ecsgame.formats.tiled.placement import Placement, place_object
from ecsgame.geometry.compound import MOST_PIECES, Compound
from ecsgame.geometry.partition import Point
from ecsgame.geometry.shapes import Polygon, Segment, Shape


def respelt(properties: dict[str, Any], names: Collection[str]) -> dict[str, Any]:
    return {in_any_case(name, names): value for name, value in properties.items()}


def tile_as_object(tiled: TiledMap, gid: int) -> MapObject:
    tile = tiled.tile(gid)
    return replace(
        BLANK_OBJECT, shape="tile", gid=gid, class_name=tile.class_name, properties=tile.properties
    )


class ObjectMaker:
    def __init__(self, tiled: TiledMap, pictures: MapPictures, prefabs: Prefabs) -> None:
        self._tiled = tiled
        self._pictures = pictures
        self._prefabs = prefabs
        self._prefab_names: dict[str, str | None] = {}
        layers = (layer for layer in tiled.layers if isinstance(layer, ObjectLayer))
        self._by_id = {thing.id: (layer, thing) for layer in layers for thing in layer.objects}
        # The objects that a joint's `a` or `b` is linked to.
        self._joined = {
            link.id
            for _, thing in self._by_id.values()
            for name, written in thing.properties.items()
            if name.strip().lower().endswith((".a", ".b"))
            and isinstance(link := typed(written, EntityId), ObjectLink)
        }

    def prefab(self, class_name: str) -> str | None:
        if class_name not in self._prefab_names:
            name = in_any_case(class_name, self._prefabs)
            self._prefab_names[class_name] = name if name in self._prefabs else None
            if self._prefab_names[class_name] is None:
                self._warn_if_misspelt(class_name)
        return self._prefab_names[class_name]

    def entities(
        self, layer: MapLayer, thing: MapObject, placement: Placement, ground: Ground
    ) -> Iterator[Parts]:
        """Their positions are from the layer's origin."""
        centre = (placement.x + layer.offset[0], placement.y + layer.offset[1])
        if prefab := self.prefab(thing.class_name):
            made = list(self._from_prefab(prefab, centre, layer, thing, placement))
        else:
            solid = ground.add_object(layer, thing, placement)
            parts = self._picture(layer, thing, placement)
            if solid and not parts:
                return
            self._apply_properties(parts, thing, centre)
            made = [parts if solid else _tagged(parts, thing.class_name, thing.name)]
        for parts in made:
            if thing.id in self._joined:
                _tagged(parts, _link_tag(thing.id))
            shift(parts, placement.x, placement.y)
            if placement.angle and not (Patrol in parts and thing.points):
                parts.setdefault(Rotation, Rotation()).angle += placement.angle
            yield parts

    def _warn_if_misspelt(self, class_name: str) -> None:
        for near in get_close_matches(class_name[:100], self._prefabs, n=1, cutoff=0.8):
            message = "%s: the class %r names no prefab, so it spawns none. Did you mean %s?"
            logging.getLogger("ecsgame").warning(message, self._tiled.file, class_name, near)

    def _from_prefab(
        self, prefab: str, centre: Point, layer: MapLayer, thing: MapObject, placement: Placement
    ) -> Iterator[Parts]:
        """A prefab with no picture of its own takes the object's picture, and its shape too."""
        parts = self._build(prefab, thing, centre)
        if Patrol in parts and thing.points:
            _follow_line(parts, thing, replace(placement, x=0, y=0))
            yield parts
            return
        if Sprite in parts or Animation in parts:
            _mirror(parts, placement.scale_x < 0, placement.scale_y < 0)
            yield parts
            return
        picture = {} if Figure in parts or Text in parts else self._picture(layer, thing, placement)
        pieces = self._pieces(thing, replace(placement, x=0, y=0, angle=0)) if Collider in parts else []
        shapes = [piece.shape() for piece in pieces]
        for first in range(0, len(shapes), MOST_PIECES):
            shape = Compound(shapes[first : first + MOST_PIECES]) if shapes[1:] else shapes[0]
            if first:
                parts = self._build(prefab, thing, centre)
            parts[Collider] = replace(parts[Collider], shape=shape)
            yield picture | parts
        if not pieces:
            yield picture | parts

    def _build(self, prefab: str, thing: MapObject, centre: Point) -> Parts:
        if isinstance(make := self._prefabs[prefab], Prefab):
            parts = make.build(respelt(self._values(thing, make.kinds(), centre), make.variables()))
        else:
            parts = self._prefabs.build(prefab)
            self._apply_properties(parts, thing, centre)
        return _tagged(parts, thing.name)

    def _apply_properties(self, parts: Parts, thing: MapObject, centre: Point) -> None:
        for name, value in self._values(thing, parts, centre).items():
            apply_value(parts, name, value)

    def _values(self, thing: MapObject, kinds: Collection[type[Any]], centre: Point) -> dict[str, Any]:
        """Its properties, for an entity with these components."""
        values = {}
        for name, written in thing.properties.items():
            path = spell_path(name, kinds)
            annotation = annotation_at(path, kinds)
            if (value := typed(written, annotation)) is None:
                continue
            if isinstance(value, ObjectLink) and value.id in self._by_id and _takes_entity(annotation):
                values[path] = _link_tag(value.id)
            else:
                values[path] = self.value(value, centre)
        return values

    def _pieces(self, thing: MapObject, placement: Placement) -> list[Piece]:
        """A tile is one entity, so it passes on its collision only where that is one convex piece."""
        if thing.shape != "tile":
            return shape_pieces(thing, placement)
        pieces = [piece for piece, _ in tile_pieces(self._tiled.tile(thing.gid), placement)]
        return pieces if len(pieces) == 1 else []

    def _picture(self, layer: MapLayer, thing: MapObject, placement: Placement) -> Parts:
        if thing.shape == "tile":
            return self._pictures.tile(layer, thing.gid, placement, thing.opacity * thing.visible)
        return {Text: label_text(layer, thing, thing.label)} if thing.label else {}

    def value(self, value: Any, origin: Point) -> Any:
        """A file becomes a name that the game can find, and an object its place as seen from `origin`."""
        value = typed(value)
        if isinstance(value, Path):
            return self._pictures.file_name(value)
        if isinstance(value, list):
            return tuple(self.value(item, origin) for item in value)
        if isinstance(value, dict):
            return {name: self.value(member, origin) for name, member in value.items()}
        if not isinstance(value, ObjectLink):
            return value
        if value.id not in self._by_id:
            raise InvalidValueError(f"a property refers to object {value.id}, which is not on the map.")
        layer, target = self._by_id[value.id]
        placement = place_object(self._tiled, target)
        points = [placement.apply(point) for point in target.points] or [(placement.x, placement.y)]
        moved = tuple((x + layer.offset[0] - origin[0], y + layer.offset[1] - origin[1]) for x, y in points)
        return moved if target.points else moved[0]


def _takes_entity(annotation: Any) -> bool:
    return interpret(annotation).holds(Kind.ENTITY) and interpret(annotation).holds(Kind.TAG)


def _link_tag(object_id: int) -> str:
    """What it links to may not have been spawned yet, so a joint finds that by a tag."""
    return f"object {object_id}"


def _mirror(parts: Parts, across: bool, down: bool) -> None:
    """Flips a prefab's own picture and collider as its tile is flipped."""
    if not (across or down):
        return
    sprite = parts.get(Sprite) or Sprite("")
    parts[Sprite] = replace(sprite, flip_x=sprite.flip_x != across, flip_y=sprite.flip_y != down)
    if Collider in parts:
        parts[Collider] = replace(parts[Collider], shape=_mirrored(parts[Collider].shape, across, down))


def _mirrored(shape: Shape, across: bool, down: bool) -> Shape:
    if isinstance(shape, Compound):
        return Compound(_mirrored(part, across, down) for part in shape.parts)
    points = shape.points if isinstance(shape, Polygon) else shape.corners
    flipped = [(0.0 - x if across else x, 0.0 - y if down else y) for x, y in points]
    if set(flipped) != set(points):
        if isinstance(shape, Polygon):
            return Polygon(flipped)
        if isinstance(shape, Segment):
            return Segment(flipped[0], flipped[-1], shape.radius)
    return shape


def _follow_line(parts: Parts, thing: MapObject, placement: Placement) -> None:
    """Starts a patrol on the first point of its polyline, or sends it round its polygon."""
    (left, top), *rest = map(placement.apply, thing.points)
    parts[Patrol].path = tuple((x - left, y - top) for x, y in rest)
    if thing.shape == "polygon" and "patrol.mode" not in map(str.lower, thing.properties):
        parts[Patrol].mode = "loop"
    shift(parts, left, top)


def _tagged(parts: Parts, *names: str) -> Parts:
    if tags := [name.strip() for name in names if name.strip()]:
        parts[Tags] = Tags(*parts.get(Tags, ()), *tags)
    return parts
