"""What a level of text and a Tiled map have in common: layers of cells, and the entities that they make."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ecsgame.core.prefabs import Parts, shift
from ecsgame.core.simulation import Simulation
from ecsgame.features.levels.solids import Piece
from ecsgame.features.sprites.components import Sprite
from ecsgame.formats.tiled.layouts import Cell, Layout
from ecsgame.geometry.partition import Point, Rectangle
from ecsgame.geometry.shapes import Shape
from ecsgame.render.layers import Layer

# The layer whose cells hold the names of prefabs. The others are a Tiled map's, and hold gids.
PREFABS = -1

Value = int | str | None
# A layer, a column and a row.
Spot = tuple[int, int, int]
# What an entity stands for: the material of a merged collider, the content of a cell, or neither.
Role = str | Spot | None
# As a Role, but the entity of a cell also has the x and y at which it was spawned.
Part = str | tuple[int, int, int, float, float] | None


class Filling(NamedTuple):
    """What a value means on its layer. Its `pieces` are from the cell's corner, each with its material.

    With `spawns`, the cell's entity may leave or be despawned, and the cell is then empty.
    """

    name: str | int
    pieces: Sequence[tuple[str, Piece]] = ()
    solid: bool = False
    spawns: bool = False
    cost: float | None = None


class Level(ABC):
    """Lengths are from the level's origin. `layers` go from back to front."""

    layout: Layout
    columns: range
    rows: range
    layers: list[int]

    def __init__(self) -> None:
        self._fillings: dict[tuple[int, Value], Filling] = {}
        self._prefab_cells: dict[Cell, Value] = {}

    def attach(self, world: Simulation, depth: Layer | None) -> None:
        """Without a world it can only be checked. `depth` is the Layer of its entity."""
        self.world, self.depth = world, depth

    def area(self) -> Rectangle:
        return self.layout.area(self.columns, self.rows)

    def filling(self, layer: int, value: int | str) -> Filling:
        if (layer, value) not in self._fillings:
            self._fillings[layer, value] = self._read_filling(layer, value)
        return self._fillings[layer, value]

    def value(self, layer: int, cell: Cell) -> Value:
        return self._prefab_cells.get(cell)

    def put(self, layer: int, cell: Cell, value: Value) -> None:
        self._prefab_cells[cell] = value

    def runs(self, layer: int) -> Iterable[tuple[Cell, int, int | str]]:
        """Stretches of a row that held one value before any `put`: the first cell, the length, the value."""
        return ()

    def cell_entities(self, layer: int, cell: Cell, value: int | str) -> Iterator[Parts]:
        parts = self.world.prefabs.build(str(value))
        shift(parts, *self.layout.center(cell))
        yield parts

    def loose_pieces(self) -> Iterable[tuple[str, Piece]]:
        """The solid pieces that belong to no cell."""
        return ()

    @abstractmethod
    def entities(self) -> Iterator[tuple[Parts, Role]]:
        """All that it is built of, from back to front."""

    @abstractmethod
    def cells_near(self, layer: int, area: Rectangle) -> Iterable[Cell]:
        """At least those whose pieces may reach into the area."""

    @abstractmethod
    def collider(self, material: str, centre: Point, shape: Shape) -> Parts: ...

    @abstractmethod
    def one_way(self, material: str) -> bool: ...

    @abstractmethod
    def find_layer(self, name: str) -> int: ...

    @abstractmethod
    def resolve(self, content: str | int, layer: int | None) -> tuple[int, str | int]:
        """The layer that the content goes on, and what to `paint` there. Refuses an unknown one."""

    def paint(self, layer: int, cell: Cell, content: Value) -> dict[Cell, Value]:
        """The values that put the content in the cell, and join its neighbours up with it."""
        return {cell: content}

    def new_sprite(self, cell: Cell, old: Sprite) -> Sprite | None:
        """For the entity of a cell whose neighbour has changed, if its looks depend on that."""
        return None

    def has(self, cell: Cell) -> bool:
        return cell[0] in self.columns and cell[1] in self.rows

    def _block_near(self, area: Rectangle, reach: float) -> list[Cell]:
        """The cells whose boxes come within `reach` of the area."""
        layout, (left, top, right, bottom) = self.layout, self.area()
        left, top = max(area[0] - reach, left), max(area[1] - reach, top)
        right, bottom = min(area[2] + reach, right), min(area[3] + reach, bottom)
        acrosses, lines = layout.lattice_near((left, top, right, bottom))
        return [
            layout.from_lattice(across, line)
            for line in lines
            for across in range(layout.first_from(acrosses.start, line), acrosses.stop, layout.stride)
        ]

    @abstractmethod
    def _read_filling(self, layer: int, value: int | str) -> Filling: ...


def overhang(pieces: Iterable[tuple[str, Piece]], layout: Layout, offset: Point = (0, 0)) -> float:
    """How far the pieces stick out of a cell's box that lies at `offset`."""
    reach = 0.0
    for _, piece in pieces:
        left, top, right, bottom = piece.moved(-offset[0], -offset[1]).extent
        reach = max(reach, -left, -top, right - layout.width, bottom - layout.height)
    return reach
