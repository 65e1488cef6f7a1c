"""A level that has been built: what its cells hold now, and which entities stand for what."""

from array import array
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from math import inf
from typing import Any

from ecsgame.core.assets import Assets
from ecsgame.core.motion import Position, Velocity
from ecsgame.core.prefabs import Parts, shift
from ecsgame.core.simulation import Simulation
from ecsgame.errors import InvalidValueError
from ecsgame.features.levels.components import Tilemap
from ecsgame.features.levels.level import Filling, Level, Part, Role, Spot, Value
from ecsgame.features.levels.solids import Piece
from ecsgame.features.levels.text import TextLevel
from ecsgame.features.levels.tiled import TiledLevel
from ecsgame.features.levels.walls import PieceIndex
from ecsgame.features.physics.components import Collider
from ecsgame.formats.tiled.layouts import MAX_CELLS, Cell, Layout
from ecsgame.formats.tiled.maps import read_map
from ecsgame.geometry.partition import Point, Rectangle
from ecsgame.render.layers import Layer

SHORT_HISTORY = 10_000


def read_level(assets: Assets, tilemap: Tilemap) -> TextLevel | TiledLevel:
    """Refuses a map that cannot be built."""
    if tilemap.file is None:
        return TextLevel(assets, tilemap)
    if tilemap.rows:
        raise InvalidValueError("a Tilemap has either a file or rows. Remove one of them.")
    if tilemap.tileset is not None:
        raise InvalidValueError("a Tiled map has its own tilesets. Remove the Tilemap's.")
    return TiledLevel(tilemap.file, assets.load(tilemap.file, read_map), tilemap.solid)


class LevelState:
    """Only `source` and `parts` are stored, beside the Tilemap's `changes`. The rest follows from them.

    `parts` are the entities that it made. It is not `labelled` if a snapshot did not say what they stand for.
    """

    def __init__(
        self, world: Simulation, entity: int, source: str, parts: dict[int, Part], labelled: bool = True
    ) -> None:
        self.world, self.entity, self.source, self.parts, self.labelled = (
            world,
            entity,
            source,
            parts,
            labelled,
        )
        self.assets = world.assets
        self.building = False
        #: Each cell that has changed since this object was made, in order.
        self.changed: list[Cell] = []
        self._costs: array[float] | None = None
        # How many entities have left cells that were then set.
        self._strays = 0
        self._named_costs: dict[str, float] = {}

    @cached_property
    def level(self) -> Level:
        tilemap = self.world.get(self.entity, Tilemap)
        level = read_level(self.assets, tilemap)
        level.attach(self.world, self.world.try_get(self.entity, Layer))
        for (layer, column, row), value in tilemap.changes.items():
            if layer in level.layers and level.has((column, row)):
                level.put(layer, (column, row), value)
        return level

    @property
    def layout(self) -> Layout:
        return self.level.layout

    @cached_property
    def origin(self) -> Point:
        """Where the level was built, wherever its entity has gone since."""
        area, own = self.world.get(self.entity, Tilemap).area or (0, 0), self.level.area()
        return area[0] - own[0], area[1] - own[1]

    def merged(self, entity: int) -> bool:
        """Whether the entity is one of the colliders that solid cells were merged into."""
        return type(self.labels().get(entity)) is str

    def has_long_history(self) -> bool:
        """Whether starting afresh would cost less than the changes that it has kept a list of."""
        many = len(self.changed) > SHORT_HISTORY
        return many and len(self.changed) > len(self.level.columns) * len(self.level.rows)

    def labels(self) -> dict[int, Part]:
        if not self.labelled:
            self.labelled = True
            self._label_again()
        return self.parts

    def spawn(self, parts: Parts, role: Role, origin: Point) -> int:
        shift(parts, *origin)
        if (layer := self.world.try_get(self.entity, Layer)) is not None:
            parts.setdefault(Layer, replace(layer))
        label = _label(parts, role)
        entity = self.world.spawn(*parts.values())
        self.parts[entity] = label
        return entity

    def filling(self, layer: int, cell: Cell) -> Filling | None:
        """None if the cell is empty there, or if the entity that it spawned has gone."""
        value = self.level.value(layer, cell)
        if value is None:
            return None
        filling = self.level.filling(layer, value)
        if not filling.spawns:
            return filling
        occupants = self.occupants((layer, *cell))
        return filling._replace(solid=any(map(self._is_obstacle, occupants))) if occupants else None

    def top(self, cell: Cell) -> tuple[int, Filling] | None:
        """The layer that speaks for the cell: the front one that is solid there, or else has anything."""
        found = [(layer, it) for layer in reversed(self.level.layers) if (it := self.filling(layer, cell))]
        return next((each for each in found if each[1].solid), found[0] if found else None)

    def cost(self, cell: Cell) -> float:
        """By what was put in the cell, whatever has become of its entity."""
        cost, costs = 1.0, self.world.get(self.entity, Tilemap).costs
        for layer in self.level.layers:
            if (value := self.level.value(layer, cell)) is not None and cost < inf:
                cost = _cost_of(self.level.filling(layer, value), costs) or cost
        return cost

    def costs(self) -> "array[float]":
        """The cost of every cell, row by row. It is the same array until the Tilemap's `costs` change."""
        level, tilemap = self.level, self.world.get(self.entity, Tilemap)
        if self._costs is None or self._named_costs != tilemap.costs:
            self.check_size()
            self._named_costs = dict(tilemap.costs)
            costs = self._costs = array("d", [1.0]) * (len(level.columns) * len(level.rows))
            runs = (
                (cost, cell, length)
                for layer in level.layers
                for cell, length, value in level.runs(layer)
                if level.has(cell) and (cost := _cost_of(level.filling(layer, value), tilemap.costs))
            )
            for cost, cell, length in sorted(runs, key=lambda run: run[0] == inf):
                at, length = self._index_of(cell), min(length, level.columns.stop - cell[0])
                costs[at : at + length] = array("d", [cost]) * length
            self.note_costs(spot[1:] for spot in tilemap.changes)
        return self._costs

    def pieces_near(self, material: str, area: Rectangle) -> Iterator[tuple[Cell, Piece]]:
        """Those of the cells in and around the area."""
        level = self.level
        for layer in level.layers:
            for cell in level.cells_near(layer, area):
                for own, piece in self.pieces(layer, cell, level.value(layer, cell)):
                    if own == material:
                        yield cell, piece

    def vacate(self, spot: Spot) -> None:
        """Despawns what stands in a cell, and lets go of what has left it."""
        for entity in self.occupants(spot):
            self.world.despawn(entity)
        for entity in self.spawned.pop(spot, ()):
            if self.world.alive(entity):
                self.parts[entity] = None
                self._strays += 1
            else:
                del self.parts[entity]
        self._forget_strays()

    def _forget_strays(self) -> None:
        """A cell that is set again and again must not leave a growing list of dead entities behind."""
        if self._strays > len(self.parts) // 2:
            self._strays = 0
            for entity, label in list(self.parts.items()):
                if label is None and not self.world.alive(entity):
                    del self.parts[entity]

    def pieces(self, layer: int, cell: Cell, value: Value) -> list[tuple[str, Piece]]:
        pieces = () if value is None else self.level.filling(layer, value).pieces
        return [(material, piece.moved(*self.layout.corner(cell))) for material, piece in pieces]

    def occupants(self, spot: Spot) -> list[int]:
        """The cell's entities that are still within half a cell of where they were spawned."""
        found, layout = [], self.layout
        for entity in self.spawned.get(spot, ()):
            position, label = self.world.try_get(entity, Position), self.parts[entity]
            if position is not None and isinstance(label, tuple) and self.world.alive(entity):
                x, y = abs(position.x - label[3]), abs(position.y - label[4])
                found += [entity] if 2 * x < layout.step_x and 2 * y < layout.step_y else []
        return found

    def _is_obstacle(self, entity: int) -> bool:
        collider = self.world.try_get(entity, Collider)
        return bool(
            collider and not (collider.sensor or collider.one_way or self.world.has(entity, Velocity))
        )

    @cached_property
    def spawned(self) -> dict[Spot, list[int]]:
        spawned: dict[Spot, list[int]] = {}
        for entity, label in self.labels().items():
            if isinstance(label, tuple):
                spawned.setdefault(label[:3], []).append(entity)
        return spawned

    @cached_property
    def walls(self) -> PieceIndex:
        walls = PieceIndex()
        for entity in filter(self.merged, self.labels()):
            self.file_wall(walls, entity)
        return walls

    def file_wall(self, walls: PieceIndex, entity: int) -> None:
        position, collider = self.world.try_get(entity, Position), self.world.try_get(entity, Collider)
        if position and collider:
            piece = Piece(collider.shape.corners, collider.shape.radius)
            x, y = position.x - self.origin[0], position.y - self.origin[1]
            walls.add(entity, str(self.parts[entity]), piece.moved(x, y))

    @cached_property
    def loose(self) -> PieceIndex:
        loose = PieceIndex()
        for key, (material, piece) in enumerate(self.level.loose_pieces()):
            loose.add(key, material, piece)
        return loose

    def _label_again(self) -> None:
        """A level makes its entities in the same order every time, so they can be told apart by that."""
        generator = self.world.random.getstate()
        labels = []
        try:
            for parts, role in self.level.entities():
                shift(parts, *self.origin)
                labels.append(_label(parts, role))
        finally:
            self.world.random.setstate(generator)
        if len(labels) == len(self.parts):
            self.parts.update(zip(list(self.parts), labels, strict=True))

    def note_costs(self, cells: Iterable[Cell]) -> None:
        if self._costs is not None:
            for cell in filter(self.level.has, cells):
                self._costs[self._index_of(cell)] = self.cost(cell)

    def _index_of(self, cell: Cell) -> int:
        columns, rows = self.level.columns, self.level.rows
        return (cell[1] - rows.start) * len(columns) + cell[0] - columns.start

    def check_size(self) -> None:
        columns, rows = len(self.level.columns), len(self.level.rows)
        if columns * rows > MAX_CELLS:
            raise InvalidValueError(
                f"a grid of {columns:,} x {rows:,} is past the limit of {MAX_CELLS:,} cells. Split the map."
            )


def _label(parts: Parts, role: Role) -> Part:
    return (*role, parts[Position].x, parts[Position].y) if isinstance(role, tuple) else role


def _cost_of(filling: Filling, costs: dict[Any, float]) -> float | None:
    return inf if filling.solid else costs.get(filling.name, filling.cost)
