"""Traces the solid cells of a grid, such as a picture's opaque pixels, as a shape."""

from collections.abc import Sequence
from itertools import pairwise
from re import finditer

from ecsgame.errors import InvalidValueError
from ecsgame.geometry.partition import Point, Ring, convex_parts
from ecsgame.geometry.shapes import MOST_CORNERS

# Pixels by which a simplified outline may stray. A staircase of pixels strays by 0.71 from its slope.
TOLERANCE = 1.0
MOST_RUNS = 100_000

# Its row, its first column, and the column after its last.
Run = tuple[int, int, int]


def silhouette(solid: bytes, width: int) -> list[Ring]:
    """Convex rings that cover the cells that are not 0, about the middle of the grid. Holes stay open."""
    height = len(solid) // width
    rings = [ring for strip in _strips(solid, width) for ring in _convex_rings(strip)]
    return [tuple((x - width / 2, y - height / 2) for x, y in ring) for ring in rings]


def _strips(solid: bytes, width: int) -> list[list[Run]]:
    """Stacks of runs, one to a row. A stack ends where the outline forks or joins."""
    strips: list[list[Run]] = []
    above: list[list[Run]] = []
    count = 0
    for row in range(len(solid) // width):
        runs = [(row, *it.span()) for it in finditer(rb"[^\x00]+", solid[row * width : (row + 1) * width])]
        count += len(runs)
        if count > MOST_RUNS:
            raise InvalidValueError("it is too ragged to collide by its pixels. Give it a simpler shape.")
        touching = _touching([strip[-1] for strip in above], runs)
        tops, bottoms = [0] * len(above), [0] * len(runs)
        for top, bottom in touching:
            tops[top] += 1
            bottoms[bottom] += 1
        carried = {bottom: above[top] for top, bottom in touching if tops[top] == bottoms[bottom] == 1}
        above = [carried.get(number, []) for number in range(len(runs))]
        for strip, run in zip(above, runs, strict=True):
            if not strip:
                strips.append(strip)
            strip.append(run)
    return strips


def _touching(upper: Sequence[Run], lower: Sequence[Run]) -> list[tuple[int, int]]:
    pairs, top, bottom = [], 0, 0
    while top < len(upper) and bottom < len(lower):
        if upper[top][1] < lower[bottom][2] and lower[bottom][1] < upper[top][2]:
            pairs.append((top, bottom))
        if upper[top][2] < lower[bottom][2]:
            top += 1
        else:
            bottom += 1
    return pairs


def _convex_rings(strip: Sequence[Run]) -> list[Ring]:
    left = _simplified([(float(start), float(row + side)) for row, start, _ in strip for side in (0, 1)])
    right = _simplified([(float(end), float(row + side)) for row, _, end in strip for side in (0, 1)])
    rings = convex_parts(right + left[::-1]) if len(left) + len(right) <= MOST_CORNERS else []
    if rings:
        return rings
    # It is very long, or so thin that its simplified sides cross. One row alone is always a rectangle.
    return _convex_rings(strip[: len(strip) // 2]) + _convex_rings(strip[len(strip) // 2 :])


def _simplified(line: Sequence[Point]) -> list[Point]:
    """By the Ramer-Douglas-Peucker method."""
    kept, waiting = {0, len(line) - 1}, [(0, len(line) - 1)]
    while waiting:
        first, last = waiting.pop()
        (x, y), (end_x, end_y) = line[first], line[last]
        across, down = end_x - x, end_y - y
        offsets = [
            (abs((a - x) * down - (b - y) * across), at) for at, (a, b) in enumerate(line[first:last], first)
        ]
        offset, farthest = max(offsets)
        if offset * offset > TOLERANCE * TOLERANCE * (across * across + down * down):
            kept.add(farthest)
            waiting += pairwise((first, farthest, last))
    return [line[at] for at in sorted(kept)]
