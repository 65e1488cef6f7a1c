"""Where the cells of a map lie, in each of Tiled's orientations. Lengths are pixels from the map's origin.

Every cell has a box of one size. The boxes' corners lie on a lattice: `across` steps of `step_x` to the
right, and `line` steps of `step_y` down. Tiled draws line by line.
"""

from collections.abc import Iterable
from math import floor

# In all the tile layers of a map together, at four bytes each: eight full layers of 2048 x 2048.
MAX_CELLS = 2**25

Cell = tuple[int, int]
Point = tuple[float, float]
# Left, top, right and bottom.
Rectangle = tuple[float, float, float, float]


class Layout:
    """Orthogonal cells, which fill their boxes."""

    orientation = "orthogonal"
    # Lattice steps from a cell to the next on its line.
    stride = 1
    # Lattice steps to the eight cells around one, in the order of Tiled's terrains: clockwise from its top.
    _around: tuple[Cell, ...] = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))

    def __init__(self, width: float, height: float) -> None:
        self.width = self.step_x = width
        self.height = self.step_y = height
        # A cell's corners within its box, clockwise, and the lattice step over the side that follows each.
        self.outline: tuple[Point, ...] = ((0, 0), (width, 0), (width, height), (0, height))
        self._over_sides = self._around[::2]

    def on_lattice(self, cell: Cell) -> Cell:
        """Its `across` and `line`."""
        return cell

    def from_lattice(self, across: int, line: int) -> Cell:
        return across, line

    def first_from(self, across: int, line: int) -> int:
        """The first `across`, from this one on, at which the line has a cell."""
        return across

    def corner(self, cell: Cell) -> Point:
        """The top left of its box."""
        across, line = self.on_lattice(cell)
        return across * self.step_x, line * self.step_y

    def center(self, cell: Cell) -> Point:
        x, y = self.corner(cell)
        return x + self.width / 2, y + self.height / 2

    def cell_at(self, x: float, y: float) -> Cell:
        return floor(x / self.width), floor(y / self.height)

    def stretches(self, cell: Cell, length: int) -> list[tuple[Point, int, Point]]:
        """The corners of cells along a row, as evenly spaced runs: the first, how many, and the spacing."""
        (x, y), (next_x, next_y) = self.corner(cell), self.corner((cell[0] + 1, cell[1]))
        return [((x, y), length, (next_x - x, next_y - y))]

    def around(self, cell: Cell) -> list[Cell]:
        """Eight cells, clockwise. Those at even indexes share a side with it."""
        return self._stepped(cell, self._around)

    def sides(self, cell: Cell) -> list[Cell]:
        """The cell beyond each side of `outline`."""
        return self._stepped(cell, self._over_sides)

    def lattice_near(self, area: Rectangle) -> tuple[range, range]:
        """Each `across` and each `line` at which a box would reach into the area."""
        left, top, right, bottom = area
        return (
            range(floor((left - self.width) / self.step_x) + 1, floor(right / self.step_x) + 1),
            range(floor((top - self.height) / self.step_y) + 1, floor(bottom / self.step_y) + 1),
        )

    def block_of(self, acrosses: range, lines: range) -> tuple[range, range]:
        """Columns and rows that hold every cell of a part of the lattice."""
        corners = [(a, b) for a in (acrosses.start, acrosses.stop) for b in (lines.start - 1, lines.stop)]
        columns, rows = zip(*(self.from_lattice(*corner) for corner in corners), strict=True)
        return range(min(columns) - 1, max(columns) + 1), range(min(rows), max(rows) + 1)

    def area(self, columns: range, rows: range) -> Rectangle:
        """The bounds of a block of cells."""
        if not (columns and rows):
            return 0, 0, len(columns) * self.width, len(rows) * self.height
        outer = [(column, row) for column in (*columns[:2], *columns[-2:]) for row in (*rows[:2], *rows[-2:])]
        xs, ys = zip(*map(self.corner, outer), strict=True)
        return min(xs), min(ys), max(xs) + self.width, max(ys) + self.height

    def _stepped(self, cell: Cell, steps: Iterable[Cell]) -> list[Cell]:
        across, line = self.on_lattice(cell)
        return [self.from_lattice(across + x, line + y) for x, y in steps]


class Interlocking(Layout):
    """Diamonds or hexagons, each line of which fits into the gaps of the one above.

    A hexagon has a level side `side_x` long or an upright one `side_y` long.
    """

    stride = 2
    _around = ((1, -1), (2, 0), (1, 1), (0, 2), (-1, 1), (-2, 0), (-1, -1), (0, -2))

    def __init__(self, slope_x: float, slope_y: float, side_x: float = 0, side_y: float = 0) -> None:
        width, height = 2 * slope_x + side_x, 2 * slope_y + side_y
        super().__init__(width, height)
        self._slope = slope_x, slope_y
        self.step_x, self.step_y = slope_x + side_x, slope_y + side_y
        corners = (
            (self.step_x, 0), (width, slope_y), (width, self.step_y), (self.step_x, height),
            (slope_x, height), (0, self.step_y), (0, slope_y), (slope_x, 0),
        )  # fmt: skip
        kept = [index for index in range(8) if corners[index] != corners[(index + 1) % 8]]
        self.outline = tuple(corners[index] for index in kept)
        self._over_sides = tuple(self._around[index] for index in kept)

    def first_from(self, across: int, line: int) -> int:
        return across + (across + line + sum(self.on_lattice((0, 0)))) % 2

    def cell_at(self, x: float, y: float) -> Cell:
        """The point lies between the centres of two cells, which meet along a sloping side."""
        x, y = x - self.width / 2, y - self.height / 2
        left, top = floor(x / self.step_x), floor(y / self.step_y)

        def distance(place: Cell) -> float:
            slope_x, slope_y = self._slope
            return abs(x - place[0] * self.step_x) * slope_y + abs(y - place[1] * self.step_y) * slope_x

        pair = [(self.first_from(left, line), line) for line in (top + 1, top)]
        return self.from_lattice(*min(pair, key=distance))


class Isometric(Interlocking):
    """Columns run down to the right and rows down to the left. The last of `rows` starts at the left edge."""

    orientation = "isometric"

    def __init__(self, width: float, height: float, rows: int) -> None:
        super().__init__(width / 2, height / 2)
        self._first = rows - 1

    def on_lattice(self, cell: Cell) -> Cell:
        return cell[0] - cell[1] + self._first, cell[0] + cell[1]

    def from_lattice(self, across: int, line: int) -> Cell:
        column = (line + across - self._first) // 2
        return column, line - column


class Staggered(Interlocking):
    """Every other column or row, by `axis`, is shifted half a cell: the `even` ones, or else the odd."""

    def __init__(self, width: int, height: int, side: int, axis: str, even: bool) -> None:
        side_x, side_y = (side, 0) if axis == "x" else (0, side)
        # Tiled rounds down here, so that every cell starts on a whole pixel.
        super().__init__((width - side_x) // 2, (height - side_y) // 2, side_x, side_y)
        self.orientation = "hexagonal" if side else "staggered"
        self._by_column, self._even = axis == "x", even

    def on_lattice(self, cell: Cell) -> Cell:
        column, row = cell
        if self._by_column:
            return column, 2 * row + (column + self._even) % 2
        return 2 * column + (row + self._even) % 2, row

    def from_lattice(self, across: int, line: int) -> Cell:
        return (across, line // 2) if self._by_column else (across // 2, line)

    def stretches(self, cell: Cell, length: int) -> list[tuple[Point, int, Point]]:
        if not self._by_column:
            return super().stretches(cell, length)
        starts = [(self.corner((cell[0] + skip, cell[1])), (length - skip + 1) // 2) for skip in (0, 1)]
        return [(corner, count, (2 * self.step_x, 0)) for corner, count in starts if count]
