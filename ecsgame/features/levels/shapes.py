"""The solid pieces that Tiled's shapes and tiles stand for."""

from collections.abc import Iterator
from itertools import pairwise
from math import tau

from ecsgame.features.levels.solids import Piece
from ecsgame.formats.tiled.model import MapObject, Tile
from ecsgame.formats.tiled.placement import Placement, place_shape
from ecsgame.geometry.partition import Point, convex_parts
from ecsgame.maths import cos, sin

ELLIPSE_CORNERS = 16

# Pixels. A corner drawn by hand this near a tile's edge was meant to be on it, and would leave a lip.
SNAP = 0.5


def shape_pieces(shape: MapObject, placement: Placement) -> list[Piece]:
    """A point or a text has none."""
    points, radius = _outline(shape, slanted=placement.slant is not None)
    return _pieces(shape, [placement.apply(point) for point in points], radius)


def tile_pieces(tile: Tile, placement: Placement) -> Iterator[tuple[Piece, MapObject]]:
    """The tile's collision, each piece with the shape that it came from."""
    scale = min(abs(placement.scale_x), abs(placement.scale_y))
    for shape in tile.shapes:
        points, radius = _outline(shape, slanted=tile.slant is not None)
        points = list(map(place_shape(shape, tile.slant).apply, points))
        if shape.shape not in ("ellipse", "capsule"):
            points = [(_snapped(x, placement.width), _snapped(y, placement.height)) for x, y in points]
        for piece in _pieces(shape, list(map(placement.apply, points)), radius * scale):
            yield piece, shape


def whole_tile(placement: Placement) -> list[Piece]:
    corners = _box(placement.width, placement.height)
    return [Piece(ring) for ring in convex_parts(list(map(placement.apply, corners)))]


def _outline(shape: MapObject, slanted: bool) -> tuple[list[Point], float]:
    """Points from the shape's own top left, and the radius that they are grown by."""
    width, height = shape.width, shape.height
    if shape.points:
        return list(shape.points), 0
    if shape.shape in ("point", "text") or not (width or height):
        return [], 0
    if shape.shape == "capsule" and slanted:
        return _rounded(width, height), 0
    if shape.shape == "capsule" or (shape.shape == "ellipse" and width == height and not slanted):
        radius = min(width, height) / 2
        return list(dict.fromkeys([(radius, radius), (width - radius, height - radius)])), radius
    if shape.shape == "ellipse":
        angles = [tau * corner / ELLIPSE_CORNERS for corner in range(ELLIPSE_CORNERS)]
        return [(width * (1 + cos(angle)) / 2, height * (1 + sin(angle)) / 2) for angle in angles], 0
    return _box(width, height), 0


def _pieces(shape: MapObject, points: list[Point], radius: float) -> list[Piece]:
    if radius or not points:
        return [Piece(tuple(points), radius)] if points else []
    if shape.shape != "polyline":
        if parts := convex_parts(points):
            return [Piece(part) for part in parts]
        # A polygon that is flat or crosses itself has no clear inside, but its sides still stop things.
        points = [*points, points[0]]
    return [Piece(tuple(sorted(side))) for side in pairwise(points) if side[0] != side[1]]


def _rounded(width: float, height: float) -> list[Point]:
    """A capsule as a polygon, since on isometric ground its ends are no longer round."""
    radius, points = min(width, height) / 2, []
    for corner in range(ELLIPSE_CORNERS):
        angle = tau * (corner + 0.5) / ELLIPSE_CORNERS
        x, y = radius * cos(angle), radius * sin(angle)
        points.append((x + (width - radius if x > 0 else radius), y + (height - radius if y > 0 else radius)))
    return points


def _box(width: float, height: float) -> list[Point]:
    return [(0, 0), (width, 0), (width, height), (0, height)]


def _snapped(value: float, size: float) -> float:
    return next((edge for edge in (0, size) if abs(value - edge) < SNAP), value)
