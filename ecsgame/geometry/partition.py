"""Splits outlines into convex parts, and joins parts that lie side by side into fewer, larger ones."""

from collections.abc import Iterable, Sequence
from itertools import combinations

Point = tuple[float, float]
# Corners in order, clockwise on screen.
Ring = tuple[Point, ...]
# Left, top, right and bottom.
Rectangle = tuple[float, float, float, float]

# Square pixels. A corner that turns by less than this is part of a straight side.
STRAIGHT = 1e-6


def convex_parts(points: Sequence[Point]) -> list[Ring]:
    """Convex rings that together cover the polygon. There are none if it is flat or crosses itself."""
    ring = [point for point, after in _sides(points) if point != after]
    if sum(_turn(ring[0], start, end) for start, end in _sides(ring)) < 0:
        ring.reverse()
    if any(_cross(*first, *second) for first, second in combinations(_sides(ring), 2)):
        return []
    return join_convex(_triangles(ring))


def join_convex(rings: Iterable[Ring]) -> list[Ring]:
    """Joins rings that share a whole side, wherever the result is still convex."""
    owners: dict[tuple[Point, Point], Ring] = {}
    kept: dict[Ring, None] = {}
    for ring in rings:
        while pair := _joinable(ring, owners):
            neighbour, ring = pair
            kept.pop(neighbour, None)
            for side in _sides(neighbour):
                owners.pop(side, None)
        kept[ring] = None
        owners.update(dict.fromkeys(_sides(ring), ring))
    return list(filter(None, map(_without_straight_corners, kept)))


def join_pieces(rectangles: Iterable[Rectangle], rings: Sequence[Ring], *, stack: bool = True) -> list[Ring]:
    """Joins along rows first, so that a floor is one piece, and then, with `stack`, downward.

    A row joins the slope at its end. Left apart, its corner would lie on the next slope up, and catch.
    """
    slope_sides = {(end, start) for ring in rings for start, end in _sides(ring) if start[0] == end[0]}
    sloped, plain = list(rings), []
    for row in _join_across(rectangles):
        if slope_sides and not slope_sides.isdisjoint(_sides(ring_of(row))):
            sloped.append(ring_of(row))
        else:
            plain.append(row)
    if stack:
        columns = _join_across((top, left, bottom, right) for left, top, right, bottom in plain)
        plain = [(left, top, right, bottom) for top, left, bottom, right in columns]
    # The first round straightens the sides of the rows, so that the second can stack them.
    return [*map(ring_of, plain), *join_convex(join_convex(sloped))]


def ring_of(rectangle: Rectangle) -> Ring:
    left, top, right, bottom = rectangle
    return (left, top), (right, top), (right, bottom), (left, bottom)


def as_rectangle(ring: Ring) -> Rectangle | None:
    """The ring's bounds, if it fills them."""
    xs, ys = {x for x, _ in ring}, {y for _, y in ring}
    if len(ring) == 4 and len(xs) == len(ys) == 2:
        return min(xs), min(ys), max(xs), max(ys)
    return None


def _join_across(rectangles: Iterable[Rectangle]) -> list[Rectangle]:
    joined: list[Rectangle] = []
    for left, top, right, bottom in sorted(rectangles, key=lambda each: (each[1], each[3], each[0])):
        if joined and joined[-1][1::2] == (top, bottom) and left <= joined[-1][2]:
            joined[-1] = (joined[-1][0], top, max(right, joined[-1][2]), bottom)
        else:
            joined.append((left, top, right, bottom))
    return joined


def _joinable(ring: Ring, owners: dict[tuple[Point, Point], Ring]) -> tuple[Ring, Ring] | None:
    """A neighbour of the ring, and the convex ring that the two make."""
    for index, (start, end) in enumerate(_sides(ring)):
        if neighbour := owners.get((end, start)):
            other = neighbour.index(start)
            mine, theirs = ring[index + 1 :] + ring[: index + 1], neighbour[other:] + neighbour[:other]
            if _stays_convex(mine[-2], start, theirs[1]) and _stays_convex(theirs[-2], end, mine[1]):
                return neighbour, mine + theirs[1:-1]
    return None


def _stays_convex(before: Point, corner: Point, after: Point) -> bool:
    """Whether the way turns clockwise or goes straight on. Doubling back is neither."""
    turn = _turn(before, corner, after)
    onward = sum((corner[axis] - before[axis]) * (after[axis] - corner[axis]) for axis in (0, 1))
    return turn > STRAIGHT or (turn > -STRAIGHT and onward > 0)


def _triangles(ring: list[Point]) -> list[Ring]:
    """Clips ears: convex corners whose triangle holds no other corner."""
    triangles: list[Ring] = []
    index = misses = 0
    while len(ring) > 2:
        index %= len(ring)
        before, corner, after = ear = ring[index - 1], ring[index], ring[(index + 1) % len(ring)]
        turn = _turn(before, corner, after)
        if abs(turn) <= STRAIGHT or (turn > 0 and not any(_holds(ear, point) for point in ring)):
            if turn > STRAIGHT:
                triangles.append(ear)
            del ring[index]
            misses = 0
        else:
            index, misses = index + 1, misses + 1
            if misses > len(ring):
                return []
    return triangles


def _holds(triangle: tuple[Point, Point, Point], point: Point) -> bool:
    a, b, c = triangle
    return (
        _turn(c, a, point) > -STRAIGHT
        and _turn(a, b, point) > -STRAIGHT
        and _turn(b, c, point) > -STRAIGHT
        and point not in triangle
    )


def _cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    return _turn(a, b, c) * _turn(a, b, d) < 0 and _turn(c, d, a) * _turn(c, d, b) < 0


def _without_straight_corners(ring: Ring) -> Ring:
    corners = zip(ring[-1:] + ring[:-1], ring, ring[1:] + ring[:1], strict=True)
    return tuple(corner for before, corner, after in corners if _turn(before, corner, after) > STRAIGHT)


def _sides(ring: Sequence[Point]) -> list[tuple[Point, Point]]:
    return list(zip(ring, [*ring[1:], *ring[:1]], strict=True))


def _turn(before: Point, corner: Point, after: Point) -> float:
    """Positive where the way through the three points turns clockwise on screen."""
    along = (corner[0] - before[0]) * (after[1] - corner[1])
    return along - (corner[1] - before[1]) * (after[0] - corner[0])
