"""Gathers the solid pieces of a level and merges them into few colliders."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from ecsgame.errors import InvalidValueError
from ecsgame.geometry.partition import Point, Rectangle, Ring, as_rectangle, join_pieces
from ecsgame.geometry.shapes import Box, Circle, Polygon, Segment, Shape

# Of one kind in one map, where a row of whole tiles counts as one.
MAX_PIECES = 500_000

# Decimal places. Sums of fractional sizes must meet exactly for pieces to join.
_PRECISION = 6


@dataclass(frozen=True)
class Piece:
    """A convex ring, a line or a point, grown by `radius`."""

    corners: Ring
    radius: float = 0.0

    @cached_property
    def bounds(self) -> Rectangle | None:
        """None unless it is an upright rectangle."""
        return as_rectangle(self.corners)

    @cached_property
    def extent(self) -> Rectangle:
        xs, ys = zip(*self.corners, strict=True)
        return min(xs) - self.radius, min(ys) - self.radius, max(xs) + self.radius, max(ys) + self.radius

    def moved(self, x: float, y: float) -> "Piece":
        return Piece(tuple((_exact(a + x), _exact(b + y)) for a, b in self.corners), self.radius)

    def centred(self) -> tuple[Point, Shape]:
        """The middle of its bounds, and its shape about that."""
        xs, ys = zip(*self.corners, strict=True)
        x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        return (x, y), Piece(tuple((a - x, b - y) for a, b in self.corners), self.radius).shape()

    def shape(self) -> Shape:
        if self.corners == ((0, 0),):
            return Circle(self.radius)
        if len(self.corners) < 3:
            return Segment(self.corners[0], self.corners[-1], self.radius)
        bounds = self.bounds
        if bounds and abs(bounds[0] + bounds[2]) + abs(bounds[1] + bounds[3]) < 10**-_PRECISION:
            return Box(bounds[2] - bounds[0], bounds[3] - bounds[1])
        return Polygon(self.corners)


def _exact(length: float) -> float:
    return round(length, _PRECISION)


def _stretched(ring: Ring, step: Point, count: int) -> Ring | None:
    """A row of `count` parallelograms as one, if `step` is one of their sides."""
    moved = [(x + step[0], y + step[1]) for x, y in ring]
    if len(ring) != 4 or len(far := set(ring).intersection(moved)) != 2:
        return None
    extra_x, extra_y = (count - 1) * step[0], (count - 1) * step[1]
    return tuple((x + extra_x, y + extra_y) if (x, y) in far else (x, y) for x, y in ring)


class Solids:
    """Pieces of one kind. One-way pieces join only sideways, since each row is a floor of its own."""

    def __init__(self, one_way: bool) -> None:
        self._one_way = one_way
        self._rectangles: list[Rectangle] = []
        self._rings: list[Ring] = []
        self._others: dict[Piece, None] = {}
        self._count = 0

    def add_run(self, piece: Piece, x: float, y: float, count: int = 1, step: Point = (0, 0)) -> None:
        """Adds the piece at (x, y), and again after every `step`."""
        if piece.bounds and piece.bounds[2] - piece.bounds[0] >= step[0] and not step[1]:
            left, top, right, bottom = piece.bounds
            self._add_rectangle(left + x, top + y, right + x + (count - 1) * step[0], bottom + y)
        elif step[1] and (stretched := _stretched(piece.corners, step, count)):
            self._add(Piece(stretched).moved(x, y))
        else:
            for index in range(count):
                self._add(piece.moved(x + index * step[0], y + index * step[1]))

    def pieces(self) -> list[Piece]:
        exact = ((_exact(a), _exact(b), _exact(c), _exact(d)) for a, b, c, d in self._rectangles)
        return [*map(Piece, join_pieces(exact, self._rings, stack=not self._one_way)), *self._others]

    def merged(self) -> Iterator[tuple[Point, Shape]]:
        return (piece.centred() for piece in self.pieces())

    def _add_rectangle(self, left: float, top: float, right: float, bottom: float) -> None:
        # Joining a row as it comes keeps a large map's memory small.
        if self._rectangles and self._rectangles[-1][1:] == (top, left, bottom):
            left = self._rectangles.pop()[0]
        else:
            self._count_one()
        self._rectangles.append((left, top, right, bottom))

    def _count_one(self) -> None:
        self._count += 1
        if self._count > MAX_PIECES:
            raise InvalidValueError(f"the map has over {MAX_PIECES:,} solid pieces. Split it into several.")

    def _add(self, piece: Piece) -> None:
        self._count_one()
        if piece.bounds:
            self._rectangles.append(piece.bounds)
        elif len(piece.corners) > 2:
            self._rings.append(piece.corners)
        else:
            self._others[piece] = None
