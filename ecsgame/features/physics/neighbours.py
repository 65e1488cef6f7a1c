"""Pairs up the rectangles of one grid."""

import cython

from ecsgame.features.physics.area import Area
from ecsgame.features.physics.grid import Grid, Level
from ecsgame.features.physics.pairs import Pairs

# Candidates that are listed before any is tested.
BULK = cython.declare(cython.Py_ssize_t, 1024)


def pair_up(grid: Grid, pairs: Pairs, area: Area) -> cython.int:
    """Adds each two slots whose rectangles overlap. `area` is scratch space."""
    number: cython.Py_ssize_t
    level: Level
    if grid.count < 2:
        return 0
    if not grid.binned:
        grid.bin()
    for number, level in enumerate(grid.used):
        if not level.wraps:
            _pair_by_cell(grid, level, pairs)
        for other in grid.used[number if level.wraps else number + 1 :]:
            _pair_by_searching(grid, level, other, pairs, area)
    return 0


def _pair_by_searching(grid: Grid, level: Level, other: Level, pairs: Pairs, area: Area) -> cython.int:
    """Pairs a level's rectangles with those after them in `other`, which is that level or a coarser."""
    i: cython.Py_ssize_t
    j: cython.Py_ssize_t
    for i in range(grid.starts[level.first_cell], grid.starts[level.first_cell] + level.count):
        area.left, area.top = grid.binned_boxes[4 * i], grid.binned_boxes[4 * i + 1]
        area.right, area.bottom = grid.binned_boxes[4 * i + 2], grid.binned_boxes[4 * i + 3]
        for j in range(grid.search_level(other, area, i + 1, 0)):
            pairs.add(grid.order[i], grid.found[j])
    return 0


def _pair_by_cell(grid: Grid, level: Level, pairs: Pairs) -> cython.int:
    """In a level that does not wrap, pairs each rectangle with those to its right and below it.

    Candidates are listed after the pairs and then tested in bulk, which takes no branch that is hard to
    predict.
    """
    i: cython.Py_ssize_t
    listed: cython.Py_ssize_t = pairs.count
    first: cython.Py_ssize_t = grid.starts[level.first_cell]
    _find_runs(grid, first, first + level.count, level.columns)
    for i in range(first, first + level.count):
        first_below: cython.int = grid.runs[3 * i + 1]
        beside: cython.Py_ssize_t = grid.runs[3 * i] - (i + 1)
        below: cython.Py_ssize_t = grid.runs[3 * i + 2] - first_below
        if 2 * (listed + beside + below + 4) > len(pairs.slots):
            _keep_overlapping(grid, pairs, listed)
            pairs.make_room(beside + below + BULK)
            listed = pairs.count
        _list_run(pairs, listed, i, i + 1, beside)
        _list_run(pairs, listed + beside, i, first_below, below)
        listed += beside + below
    _keep_overlapping(grid, pairs, listed)
    return 0


def _find_runs(
    grid: Grid, start: cython.Py_ssize_t, stop: cython.Py_ssize_t, columns: cython.Py_ssize_t
) -> None:
    """Notes for each rectangle where those beside it end, and where those below it start and end."""
    i: cython.Py_ssize_t
    for i in range(start, stop):
        cell: cython.Py_ssize_t = grid.cells[grid.order[i]]
        grid.runs[3 * i], grid.runs[3 * i + 1], grid.runs[3 * i + 2] = (
            grid.starts[cell + 2],
            grid.starts[cell + columns - 1],
            grid.starts[cell + columns + 2],
        )


def _list_run(
    pairs: Pairs, at: cython.Py_ssize_t, i: cython.int, start: cython.int, length: cython.Py_ssize_t
) -> None:
    """Few runs are longer than four, so that many are written whatever the length."""
    j: cython.int
    for j in range(4):
        pairs.slots[2 * (at + j)], pairs.slots[2 * (at + j) + 1] = i, start + j
    for j in range(4, length):
        pairs.slots[2 * (at + j)], pairs.slots[2 * (at + j) + 1] = i, start + j


def _keep_overlapping(grid: Grid, pairs: Pairs, listed: cython.Py_ssize_t) -> None:
    """Turns the candidates, which are binned rectangles, into pairs of slots."""
    at: cython.Py_ssize_t
    first: cython.Py_ssize_t = pairs.count
    for at in range(first, listed):
        i: cython.Py_ssize_t = pairs.slots[2 * at]
        j: cython.Py_ssize_t = pairs.slots[2 * at + 1]
        apart: cython.int = max(_gap(grid, 4 * i, 4 * j), _gap(grid, 4 * i + 1, 4 * j + 1)) > 0
        pairs.slots[2 * at] = i | -apart
    pairs.drop_marked(first, listed)
    for at in range(2 * first, 2 * pairs.count):
        pairs.slots[at] = grid.order[pairs.slots[at]]


def _gap(grid: Grid, first: cython.Py_ssize_t, second: cython.Py_ssize_t) -> float:
    """Between two rectangles along one axis, given where their low edges are in `binned_boxes`."""
    return max(
        grid.binned_boxes[first] - grid.binned_boxes[second + 2],
        grid.binned_boxes[second] - grid.binned_boxes[first + 2],
    )
