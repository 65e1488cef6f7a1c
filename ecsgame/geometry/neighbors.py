"""Every pair of points within a distance of each other, as NumPy arrays."""

from math import isfinite
from typing import Any

from ecsgame.errors import InvalidValueError
from ecsgame.geometry.pairs import PointGrid

# Each takes 16 bytes, and as much again in whatever is computed from it.
MOST_PAIRS = 20_000_000
PAIRS_EXPECTED_EACH = 32


def neighbors(points: Any, radius: float, *, among: Any = None) -> tuple[Any, Any]:
    """Two arrays of rows, `(i, j)`, with an item for each point `j` that is within `radius` of a point `i`.

    `points` has arrays `x` and `y`, as a Position from `world.arrays` does, or is a pair of arrays. The
    neighbours are the other points, so each pair comes both ways round, or else those of `among`.
    `i` ascends.
    """
    import numpy as np

    if not (isfinite(radius) and radius >= 0):
        raise InvalidValueError(f"the radius of neighbors is a finite number, zero or more, not {radius}.")
    xs, ys = _coordinates(points)
    others = (xs, ys) if among is None else _coordinates(among)
    grid, room = PointGrid(*others, radius), len(others[0]) + 1
    batches: list[Any] = []
    row = total = 0
    while row < len(xs) or not batches:
        batch = np.empty((2, room + min(max(total, PAIRS_EXPECTED_EACH * len(xs)), MOST_PAIRS)), np.int64)
        row, found = grid.search(xs, ys, radius, among is None, row, batch[0].data, batch[1].data)
        batches.append(batch[:, :found])
        total += found
        if total > MOST_PAIRS:
            raise InvalidValueError(
                f"more than the limit of {MOST_PAIRS:,} pairs are within {radius:g} pixels. "
                "Use a smaller radius, or spread the points out."
            )
    firsts, seconds = batches[0] if len(batches) == 1 else np.concatenate(batches, axis=1)
    return firsts, seconds


def _coordinates(points: Any) -> tuple[Any, Any]:
    import numpy as np

    pair = (points.x, points.y) if hasattr(points, "x") else points
    # An array of two points could be read either way.
    if isinstance(pair, np.ndarray) or len(pair) != 2:
        raise TypeError("neighbors takes the arrays of a Position, or a tuple of two arrays: (xs, ys)")
    xs, ys = (np.array(values, float, ndmin=1) for values in pair)
    if xs.ndim != 1 or xs.shape != ys.shape:
        raise InvalidValueError(f"neighbors needs a y for each x, not arrays of {xs.shape} and {ys.shape}.")
    for row in np.flatnonzero(~(np.isfinite(xs) & np.isfinite(ys)))[:1]:
        raise InvalidValueError(f"the point in row {row} is ({xs[row]}, {ys[row]}), which is no place.")
    return xs.data, ys.data
