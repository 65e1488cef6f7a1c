"""Keeps a level's merged colliders right as cells change, touching only those beside the change."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count, product
from math import floor, frexp, hypot

from ecsgame.features.levels.solids import Piece, Solids
from ecsgame.geometry.convex import depth_inside
from ecsgame.geometry.partition import Point, Rectangle, Ring

# Pixels. Pieces this near each other touch, and a thinner overlap is none.
SLACK = 1e-4


class PieceIndex:
    """Finds pieces by place. Each is filed by its size along both axes, so long and small ones mix well."""

    def __init__(self) -> None:
        self.pieces: dict[int, tuple[str, Piece]] = {}
        self._buckets: dict[Point, dict[tuple[int, int], set[int]]] = {}

    def add(self, key: int, material: str, piece: Piece) -> None:
        self.pieces[key] = material, piece
        size, place = _filed(piece.extent)
        self._buckets.setdefault(size, {}).setdefault(place, set()).add(key)

    def pop(self, key: int) -> Piece:
        _, piece = self.pieces.pop(key)
        size, place = _filed(piece.extent)
        self._buckets[size][place].remove(key)
        if not self._buckets[size][place]:
            del self._buckets[size][place]
        return piece

    def near(self, material: str, area: Rectangle) -> list[int]:
        """The keys of the pieces whose bounds touch the area."""
        left, top, right, bottom = area[0] - SLACK, area[1] - SLACK, area[2] + SLACK, area[3] + SLACK
        found = []
        for (width, height), buckets in self._buckets.items():
            columns = range(floor(left / width) - 1, floor(right / width) + 1)
            rows = range(floor(top / height) - 1, floor(bottom / height) + 1)
            for place in buckets if len(buckets) < len(columns) * len(rows) else product(columns, rows):
                for key in buckets.get(place, ()):
                    own, piece = self.pieces[key]
                    x1, y1, x2, y2 = piece.extent
                    if own == material and x1 <= right and x2 >= left and y1 <= bottom and y2 >= top:
                        found.append(key)
        return sorted(found)


def _filed(extent: Rectangle) -> tuple[Point, tuple[int, int]]:
    """The size of its buckets, a power of four along each axis, and the one that holds its top left."""
    left, top, right, bottom = extent
    width, height = (4.0 ** ((frexp(max(length, 1))[1] + 1) // 2) for length in (right - left, bottom - top))
    return (width, height), (floor(left / width), floor(top / height))


class WallEdit:
    """A batch of changes to an index of colliders by entity. Pieces with no entity yet have keys below 0."""

    def __init__(self, index: PieceIndex, alive: Callable[[int], bool]) -> None:
        self._index = index
        self._alive = alive
        self._keys = count(-1, -1)
        self._taken: dict[tuple[str, Ring, float], list[int]] = {}
        self._loose: dict[int, None] = {}
        self._added: dict[str, list[Piece]] = {}

    def cut(self, material: str, piece: Piece, others: Iterable[Piece]) -> None:
        """Takes a piece out, but for what the `others` of its material still cover."""
        if len(piece.corners) < 3:
            if all(_identity(other) != _identity(piece) for other in others):
                for key in self._near(material, piece):
                    if _identity(self._index.pieces[key][1]) == _identity(piece):
                        self._take(key)
            return
        for key in self._near(material, piece):
            outside, inside = split(self._index.pieces[key][1].corners, piece.corners)
            if inside:
                self._take(key)
                for ring in outside:
                    self._put(material, Piece(ring))
        for other in others:
            if inside := split(other.corners, piece.corners)[1]:
                self.add(material, Piece(inside))

    def add(self, material: str, piece: Piece) -> None:
        self._added.setdefault(material, []).append(piece)

    def finish(self, one_way: Callable[[str], bool]) -> tuple[list[int], list[tuple[str, Piece]]]:
        """The entities to despawn and the pieces to spawn. Neither is in the index."""
        # What is left of a long wall has far-off neighbours too, which must not be looked at.
        touching = [
            (material, self._take(key))
            for material, pieces in self._added.items()
            for piece in pieces
            for key in self._near(material, piece)
        ]
        for material, piece in touching + [
            (self._index.pieces[key][0], self._take(key)) for key in [*self._loose]
        ]:
            self.add(material, piece)
        made = []
        for material, pieces in sorted(self._added.items()):
            for piece in _merged(pieces, one_way(material)):
                if same := self._taken.get((material, *_identity(piece))):
                    self._index.add(same.pop(), material, piece)
                else:
                    made.append((material, piece))
        return sorted(key for keys in self._taken.values() for key in keys), made

    def _near(self, material: str, piece: Piece) -> Iterator[int]:
        """A collider that the game has despawned stays away."""
        for key in self._index.near(material, piece.extent):
            if key < 0 or self._alive(key):
                yield key
            else:
                self._take(key, keep=False)

    def _take(self, key: int, keep: bool = True) -> Piece:
        material, piece = self._index.pieces[key][0], self._index.pop(key)
        if key < 0:
            del self._loose[key]
        elif keep:
            self._taken.setdefault((material, *_identity(piece)), []).append(key)
        return piece

    def _put(self, material: str, piece: Piece) -> None:
        key = next(self._keys)
        self._loose[key] = None
        self._index.add(key, material, piece)


def _merged(pieces: list[Piece], one_way: bool) -> list[Piece]:
    """What has been stacked may then join sideways, so it goes on until nothing more joins."""
    pieces = list({_identity(piece): Piece(*_identity(piece)) for piece in pieces}.values())
    while True:
        solids = Solids(one_way)
        for piece in pieces:
            solids.add_run(piece, 0, 0)
        merged = solids.pieces()
        if len(merged) in (1, len(pieces)):
            return merged
        pieces = merged


def _identity(piece: Piece) -> tuple[Ring, float]:
    """The same for one shape, whichever corner it starts from. A ring is merged without its radius."""
    corners = piece.corners
    first = corners.index(min(corners))
    return corners[first:] + corners[:first], piece.radius if len(corners) < 3 else 0.0


def overlap(a: Piece, b: Piece) -> bool:
    """A line or a circle is never merged with another, so it overlaps only itself."""
    return _identity(a) == _identity(b) or bool(split(a.corners, b.corners)[1])


def split(ring: Ring, cutter: Ring) -> tuple[list[Ring], Ring]:
    """The convex parts of a convex ring outside another, and the part inside, which may be empty.

    Level sides cut first, so that floors stay whole, and opposite ones in turn, so that the parts can rejoin.
    """
    outside: list[Ring] = []
    if min(len(ring), len(cutter)) < 3:
        return outside, ()
    for start, end in sorted(zip(cutter, (*cutter[1:], cutter[0]), strict=True), key=_slope):
        depths = [depth_inside(start, end, corner) for corner in ring]
        if max(depths) < SLACK:
            return [], ()
        if min(depths) < -SLACK:
            outside.append(_clipped(ring, [-depth for depth in depths]))
            ring = _clipped(ring, depths)
    return outside, ring


def _slope(side: tuple[Point, Point]) -> tuple[float, bool]:
    x, y = side[1][0] - side[0][0], side[1][1] - side[0][1]
    return round(abs(y) / hypot(x, y), 4), x * y > 0


def _clipped(ring: Ring, depths: list[float]) -> Ring:
    kept = []
    for index, (corner, depth) in enumerate(zip(ring, depths, strict=True)):
        before, earlier = ring[index - 1], depths[index - 1]
        if min(depth, earlier) < -SLACK and max(depth, earlier) > SLACK:
            share = earlier / (earlier - depth)
            kept.append(
                (before[0] + (corner[0] - before[0]) * share, before[1] + (corner[1] - before[1]) * share)
            )
        if depth >= -SLACK:
            kept.append(corner)
    return Piece(tuple(kept)).moved(0, 0).corners
