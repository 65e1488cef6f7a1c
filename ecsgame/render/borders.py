"""The edge of a shape of several parts, without the sides that lie inside it."""

from collections.abc import Iterator
from functools import lru_cache
from math import acos, atan2, ceil, cos, dist, sin, tau

from ecsgame.core.kinds import Point
from ecsgame.geometry.shapes import Box, Shape

Ring = list[Point]
Side = tuple[Point, Point]

# Pixels: how far the facets of a curve stray from it, and the gap up to which two parts abut.
FLATNESS = 0.03
SEAM = 1e-6
SHORTEST_SIDE = 1e-3


@lru_cache(maxsize=256)
def borders(shape: Shape, corner_radius: float) -> list[Ring]:
    """Loops that have the shape on their right: clockwise around it, and anticlockwise around its holes."""
    pieces = [ring for part in shape._convex_parts() if len(ring := _faceted(part, corner_radius)) > 2]
    sides: list[Side] = []
    for number, others in enumerate(_nearby(pieces)):
        for side in _sides(pieces[number]):
            hidden = [_span_inside(side, SEAM, pieces[it]) for it in others]
            # Of two sides that lie on each other, the earlier counts.
            hidden += [_span_inside(side, -SEAM, pieces[it]) for it in others if it < number]
            sides += _remainder(side, hidden)
    # A stroke is closed half way along its first side, which shows least on a long one.
    return _linked(sorted(sides, key=lambda side: -dist(*side)))


def _faceted(part: Shape, corner_radius: float) -> Ring:
    corners, radius = list(part.corners), part.radius
    if isinstance(part, Box) and corner_radius > 0:
        radius = max(min(corner_radius, part.right - SHORTEST_SIDE, part.bottom - SHORTEST_SIDE), 0)
        corners = [(x - radius * x / abs(x or 1), y - radius * y / abs(y or 1)) for x, y in corners]
    if radius <= FLATNESS:
        return corners
    step, ring = max(2 * acos(1 - FLATNESS / radius), tau / 256), []
    headings = [atan2(end[1] - start[1], end[0] - start[0]) for start, end in _sides(corners)]
    for number, (x, y) in enumerate(corners):
        turn = (headings[number] - headings[number - 1]) % tau or tau
        count = ceil(turn / step)
        angles = [headings[number - 1] + turn * it / count for it in range(count + 1)]
        ring += [(x + radius * sin(it), y - radius * cos(it)) for it in angles]
    return [start for start, end in _sides(ring) if dist(start, end) > SEAM]


def _sides(ring: Ring) -> list[Side]:
    return list(zip(ring, ring[1:] + ring[:1], strict=True))


def _nearby(pieces: list[Ring]) -> list[list[int]]:
    """For each, those whose bounds meet its own."""
    spans = [[(min(axis) - SEAM, max(axis) + SEAM) for axis in zip(*ring, strict=True)] for ring in pieces]
    found: list[list[int]] = [[] for _ in pieces]
    above: list[int] = []
    for number in sorted(range(len(pieces)), key=lambda it: spans[it][1]):
        (left, right), (top, _) = spans[number]
        above = [it for it in above if spans[it][1][1] >= top]
        for other in above:
            if spans[other][0][0] <= right and left <= spans[other][0][1]:
                found[number].append(other)
                found[other].append(number)
        above.append(number)
    return found


def _span_inside(side: Side, outward: float, ring: Ring) -> tuple[float, float]:
    """The shares of a side's length between which it is in a convex ring, once moved that far outward."""
    (x, y), (end_x, end_y) = side
    across, down, shift = end_x - x, end_y - y, outward / dist(*side)
    x, y, first, last = x + down * shift, y - across * shift, 0.0, 1.0
    for (x1, y1), (x2, y2) in _sides(ring):
        depth = (x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)
        gain = (x2 - x1) * down - (y2 - y1) * across
        if depth < 0 and depth + gain < 0:
            return 1.0, 1.0
        if depth < 0:
            first = max(first, -depth / gain)
        elif depth + gain < 0:
            last = min(last, -depth / gain)
    return (first, last) if first < last else (1.0, 1.0)


def _remainder(side: Side, hidden: list[tuple[float, float]]) -> Iterator[Side]:
    (x, y), (end_x, end_y) = side
    reached = 0.0
    for first, last in sorted([*hidden, (1.0, 1.0)]):
        if (first - reached) * dist(*side) > SHORTEST_SIDE:
            start, end = ((x + (end_x - x) * it, y + (end_y - y) * it) for it in (reached, first))
            yield start, end
        reached = max(reached, last)


def _linked(sides: list[Side]) -> list[Ring]:
    def key(point: Point) -> Point:
        return round(point[0], 2), round(point[1], 2)

    starting: dict[Point, list[Side]] = {}
    for side in sides:
        starting.setdefault(key(side[0]), []).append(side)
    loops = []
    while starting:
        loop: Ring = []
        at = home = next(iter(starting))
        while not loop or at != home:
            start, end = starting[at].pop()
            if not starting[at]:
                del starting[at]
            loop.append(start)
            at = key(end)
            if at != home and at not in starting:
                at = min([home, *starting], key=lambda it: dist(it, end))  # it was rounded the other way
        loops.append(loop)
    return [loop for loop in loops if len(loop) > 2]
