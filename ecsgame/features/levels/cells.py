"""The gids of a tile layer as they are in play."""

from array import array

from ecsgame.formats.tiled.layouts import Cell
from ecsgame.formats.tiled.model import CellLayer


class TileCells:
    """Worlds share a map that was read, so a row is copied, over `columns`, when it is first changed."""

    def __init__(self, layer: CellLayer, columns: range = range(0)) -> None:
        self._runs = layer.rows
        self._columns = columns
        self._copies: dict[int, array[int]] = {}
        #: Every gid that it has held.
        self.gids = set(layer.gids)
        #: Those put since it was read that spawn prefabs, and so are not drawn.
        self.spawning: set[int] = set()
        self.revision = 0
        runs = [(row, first, first + len(gids)) for row, runs in layer.rows.items() for first, gids in runs]
        self._left, self._top = (min((run[at] for run in runs), default=0) for at in (1, 0))
        self._right, self._bottom = (max((run[at] for run in runs), default=0) for at in (2, 0))

    def get(self, cell: Cell) -> int:
        column, row = cell
        if row in self._copies and column in self._columns:
            return self._copies[row][column - self._columns.start]
        for first, gids in reversed(self._runs.get(row, ())):
            if 0 <= column - first < len(gids):
                return gids[column - first]
        return 0

    def put(self, cell: Cell, gid: int) -> None:
        column, row = cell
        if row not in self._copies:
            self._copies[row] = self.block(self._columns, range(row, row + 1))
        self._copies[row][column - self._columns.start] = gid
        self._left, self._right = min(self._left, column), max(self._right, column + 1)
        self._top, self._bottom = min(self._top, row), max(self._bottom, row)
        if gid:
            self.gids.add(gid)
        self.revision += 1

    def extent(self) -> tuple[range, range]:
        """The columns and rows that may hold tiles."""
        return range(self._left, self._right), range(self._top, self._bottom + 1)

    def clip(self, columns: range, rows: range) -> tuple[range, range]:
        """The part of a block that may hold tiles."""
        return (
            range(max(columns.start, self._left), min(columns.stop, self._right)),
            range(max(rows.start, self._top), min(rows.stop, self._bottom + 1)),
        )

    def block(self, columns: range, rows: range) -> "array[int]":
        """Its gids, row by row."""
        block = array("I", [0]) * (len(columns) * len(rows))
        for index, row in enumerate(rows):
            runs = self._runs.get(row, [])
            if row in self._copies:
                runs = [*runs, (self._columns.start, self._copies[row])]
            at = index * len(columns) - columns.start
            for first, gids in runs:
                start, stop = max(first, columns.start), min(first + len(gids), columns.stop)
                if start < stop:
                    block[at + start : at + stop] = gids[start - first : stop - first]
        return block
