"""Reading and changing the cells of a level."""

from collections.abc import Iterable
from math import inf, isfinite
from operator import index
from typing import TYPE_CHECKING, Protocol

from ecsgame.core.motion import Position
from ecsgame.core.naming import storable
from ecsgame.core.points import PointLike, as_point
from ecsgame.errors import InvalidValueError
from ecsgame.features.physics.contact import Contact
from ecsgame.formats.tiled.layouts import Cell
from ecsgame.geometry.convex import depth_inside, distance_outside
from ecsgame.geometry.partition import Point
from ecsgame.geometry.vec import Vec

if TYPE_CHECKING:
    from ecsgame.features.levels.state import LevelState

# A share of a cell. A line of sight is tried this far to either side, so that it never meets a corner.
_ASIDE = 1e-6
# Pixels. A contact point is on a wall's face, and perhaps between two cells. The one just behind it counts.
_INTO_WALL = 0.25


class Levels(Protocol):
    def state(self, entity: int) -> "LevelState": ...
    def refresh(self, entity: int) -> None: ...
    def follow_despawns(self) -> None: ...


class Grid:
    """The cells of a level, from `world.grid`. A cell is (column, row), as in the text or in Tiled.

    It may be kept, also across a restore. `layer` is the name of a tile layer of a Tiled map.
    """

    def __init__(self, levels: Levels, level: int) -> None:
        self._levels = levels
        #: The entity with the Tilemap.
        self.level = level

    @property
    def columns(self) -> range:
        return self.state().level.columns

    @property
    def rows(self) -> range:
        return self.state().level.rows

    def __contains__(self, cell: Cell) -> bool:
        return self.state().level.has(_as_cell(cell))

    def __deepcopy__(self, memo: object) -> "Grid":
        # A snapshot of a component that keeps a grid must not copy the level behind it.
        return self

    def cell_at(self, point: PointLike) -> Cell:
        """The cell under a point in the world. Beyond the level it is one that is not `in` the grid."""
        state, (x, y) = self.state(), as_point(point)
        if not (isfinite(x) and isfinite(y)):
            raise InvalidValueError(f"no cell is at {(x, y)}.")
        return state.layout.cell_at(x - state.origin[0], y - state.origin[1])

    def center(self, cell: Cell) -> Vec:
        state = self.state()
        x, y = state.layout.center(_as_cell(cell))
        return Vec(state.origin[0] + x, state.origin[1] + y)

    def corners(self, cell: Cell) -> list[Vec]:
        """Its outline in the world, clockwise."""
        state = self.state()
        left, top = state.layout.corner(_as_cell(cell))
        return [Vec(state.origin[0] + left + x, state.origin[1] + top + y) for x, y in state.layout.outline]

    def neighbors(self, cell: Cell, *, diagonal: bool = False) -> list[Cell]:
        """The cells of the grid that share a side with it, or with `diagonal` a corner, clockwise."""
        state, cell = self.state(), _as_cell(cell)
        diagonal = diagonal and state.layout.orientation != "hexagonal"
        return list(
            filter(state.level.has, state.layout.around(cell) if diagonal else state.layout.sides(cell))
        )

    def get(self, cell: Cell, *, layer: str | None = None) -> str | int | None:
        """The name of its prefab, terrain or class of tile, or else the tile's gid. None if it is empty."""
        state, cell = self.state(), _as_cell(cell)
        if layer is None:
            filling = (top := state.top(cell)) and top[1]
        else:
            filling = state.filling(state.level.find_layer(layer), cell)
        return filling.name if filling else None

    def set(self, cell: Cell, to: str | int | None, *, layer: str | None = None) -> None:
        """Puts what `get` would give in the cell, or with None takes away what `get` gives now."""
        self.fill([cell], to, layer=layer)

    def fill(self, cells: Iterable[Cell], to: str | int | None, *, layer: str | None = None) -> None:
        """Sets many cells, more quickly than one by one."""
        to = storable(to)
        if not (to is None or isinstance(to, str)):
            if isinstance(to, bool) or not hasattr(to, "__index__"):
                raise TypeError(f"a cell holds a name, a gid or None, not {to!r}")
            to = index(to)
        self._levels.refresh(self.level)
        state, cells = self.state(), list(map(_as_cell, cells))
        columns, rows = state.level.columns, state.level.rows
        for cell in cells:
            if not state.level.has(cell):
                raise InvalidValueError(
                    f"the cell {cell} is outside the level, which is from {(columns.start, rows.start)} to "
                    f"{(columns.stop - 1, rows.stop - 1)}."
                )
        from ecsgame.features.levels import editing  # with the rest of what only a level needs

        editing.fill(state, cells, to, None if layer is None else state.level.find_layer(layer))

    def is_solid(self, cell: Cell) -> bool:
        """Whether any part of its tile, or the entity that it spawned, is a static obstacle."""
        top = self.state().top(_as_cell(cell))
        return bool(top and top[1].solid)

    def cost(self, cell: Cell) -> float:
        """What a path pays to cross it: 1 as a rule, and infinity if it is solid or outside the level."""
        return self.state().cost(_as_cell(cell)) if cell in self and not self.is_solid(cell) else inf

    def line_of_sight(self, start: Cell, end: Cell) -> bool:
        """Whether no solid cell lies between the centres of two of its cells. It is the same both ways."""
        start, end = _as_cell(start), _as_cell(end)
        if start not in self or end not in self:
            return False
        return start == end or any(self._is_clear(start, end, side) for side in (-_ASIDE, _ASIDE))

    def cell_hit(self, contact: Contact) -> Cell | None:
        """The cell that a contact is with, or None if neither entity stands for any."""
        for wall, other, sign in ((contact.b, contact.a, 1), (contact.a, contact.b, -1)):
            if type(self.state().labels().get(wall)) is str:
                points = contact.points or [as_point(self.state().world.get(other, Position))]
                middle = sum((Vec(*point) for point in points), Vec(0, 0)) / len(points)
                return self.cell_of(wall, middle + Vec(*contact.normal) * (sign * _INTO_WALL))
        return self.cell_of(contact.b, (0, 0)) or self.cell_of(contact.a, (0, 0))

    def cell_of(self, entity: int, near: Point) -> Cell | None:
        """For the engine: of the cells that the entity stands for, the nearest to a point."""
        state = self.state()
        label, (x, y) = state.labels().get(entity), (near[0] - state.origin[0], near[1] - state.origin[1])
        if not isinstance(label, str):
            return label and (label[1], label[2])
        reach = max(state.layout.width, state.layout.height) / 2
        found = state.pieces_near(label, (x - reach, y - reach, x + reach, y + reach))
        distances = ((distance_outside(it.corners, it.radius, (x, y)), cell) for cell, it in found)
        return min(distances, default=(0, None))[1]

    def state(self) -> "LevelState":
        """For the engine. It is another object after a restore, a rebuild or very many changes."""
        self._levels.follow_despawns()
        return self._levels.state(self.level)

    def _is_clear(self, cell: Cell, end: Cell, aside: float) -> bool:
        """The line leaves each cell by the side that runs from the line's left to its right."""
        layout = self.state().layout
        line, aside = (layout.center(cell), layout.center(end)), aside * layout.width
        while True:
            left, top = layout.corner(cell)
            right = [depth_inside(*line, (left + x, top + y)) > aside for x, y in layout.outline]
            side = next(at for at in range(len(right)) if right[(at + 1) % len(right)] > right[at])
            cell = layout.sides(cell)[side]
            if cell == end or self.is_solid(cell):
                return cell == end


def _as_cell(cell: Cell) -> Cell:
    try:
        column, row = cell
        if column == int(column) and row == int(row):
            return int(column), int(row)
    except (TypeError, ValueError, OverflowError):
        pass
    raise InvalidValueError(f"a cell is two whole numbers, not {cell!r}. For a point, use cell_at.")
