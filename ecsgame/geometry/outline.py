"""What collision and mass need to know of a shape, worked out once for all the entities that have it."""

from array import array
from functools import lru_cache
from math import fsum, pi
from typing import Any
from zlib import crc32

import cython

from ecsgame.geometry.shapes import Circle, Shape

if not cython.compiled:
    from math import sqrt


class Outline:
    """A shape's faces and the spread of its mass.

    `corners` holds x, y and the outward normal of the face that starts there, for `count` corners. A
    circle has one corner and no face. A segment is a box of no height, so that its ends have faces too,
    and only its first two corners are `distinct`.
    `thickness` is half the narrowest width, and `gyration` the moment of inertia of one unit of mass.
    """

    def __init__(self, shape: Shape) -> None:
        faces = _faces(shape.corners)
        self.count = len(faces)
        self.distinct = len({face[:2] for face in faces})
        self.corners = array("d", [number for face in faces for number in face])
        self.radius = shape.radius
        self.reach = shape.reach
        self.round = shape.corners == ((0.0, 0.0),)
        self.thickness = shape.radius + min([_depth(face, shape.corners) for face in faces]) / 2
        self.area, self.centre_x, self.centre_y, self.gyration = _mass(shape.corners, shape.radius)


class Solid:
    """The `outlines` of a shape's convex parts, and their mass as a whole. With none, it is a point."""

    def __init__(self, outlines: list[Outline]) -> None:
        self.outlines = outlines
        parts = outlines or [POINT]
        self.area = fsum([part.area for part in parts])
        self.reach = max([part.reach for part in parts])
        self.thickness = min([part.thickness for part in parts])
        self.round = len(parts) == 1 and parts[0].round
        # Parts with no area, such as lines, weigh alike.
        shares = [(part.area / self.area if self.area else 1.0 / len(parts), part) for part in parts]
        self.centre_x = fsum([share * part.centre_x for share, part in shares])
        self.centre_y = fsum([share * part.centre_y for share, part in shares])
        self.gyration = 0.0
        for share, part in shares:
            off_centre = _squared(part.centre_x - self.centre_x) + _squared(part.centre_y - self.centre_y)
            self.gyration += share * (part.gyration + off_centre)
        self.checksum = crc32(b"".join([_packed(part) for part in outlines]))


@lru_cache(maxsize=1024)
def outline_of(shape: Shape) -> Outline:
    return Outline(shape)


def solid_of(shape: Shape) -> Solid:
    if shape._solid is None:
        shape._solid = _shared_solid(shape)
    return shape._solid  # type: ignore[no-any-return]


@lru_cache(maxsize=1024)
def _shared_solid(shape: Shape) -> Solid:
    return Solid([outline_of(part) for part in shape._convex_parts()])


def _packed(outline: Outline) -> bytes:
    return bytes(outline.corners) + bytes(array("d", [outline.radius]))


def _face(start: Any, end: Any) -> Any:
    along_x: float = end[0] - start[0]
    along_y: float = end[1] - start[1]
    length: float = sqrt(along_x * along_x + along_y * along_y)
    return (start[0], start[1], along_y / length, -along_x / length) if length > 1e-12 else None


def _faces(corners: Any) -> Any:
    faces = [_face(corners[i], corners[(i + 1) % len(corners)]) for i in range(len(corners))]
    faces = [face for face in faces if face is not None]
    if len(faces) < 2:
        return [(corners[0][0], corners[0][1], 0.0, 0.0)]
    if len(faces) > 2:
        return faces
    front, back = faces
    return [front, (back[0], back[1], -front[3], front[2]), back, (front[0], front[1], front[3], -front[2])]


def _depth(face: Any, corners: Any) -> Any:
    return max([(face[0] - x) * face[2] + (face[1] - y) * face[3] for x, y in corners])


def _mass(corners: Any, radius: float) -> Any:
    """Area, centre of mass, and moment of inertia about it for a unit mass."""
    first_x, first_y = corners[0]
    area = moment_x = moment_y = inertia = 0.0
    for i in range(2, len(corners)):
        ax, ay = corners[i - 1][0] - first_x, corners[i - 1][1] - first_y
        bx, by = corners[i][0] - first_x, corners[i][1] - first_y
        triangle = (ax * by - ay * bx) / 2
        area += triangle
        moment_x += triangle * (ax + bx) / 3
        moment_y += triangle * (ay + by) / 3
        inertia += triangle * (ax * ax + ax * bx + bx * bx + ay * ay + ay * by + by * by) / 6
    if area > 0:
        x, y = moment_x / area, moment_y / area
        return area, first_x + x, first_y + y, inertia / area - x * x - y * y
    farthest = corners[len(corners) // 2]
    length = sqrt(_squared(farthest[0] - first_x) + _squared(farthest[1] - first_y))
    area, gyration = _capsule(length, radius)
    return area, (first_x + farthest[0]) / 2, (first_y + farthest[1]) / 2, gyration


def _capsule(length: float, radius: float) -> Any:
    """Area and gyration of a box between two half discs, either of which may have no size."""
    box: float = 2 * radius * length
    disc: float = pi * radius * radius
    if box + disc == 0:
        return 0.0, length * length / 12
    of_box: float = (4 * radius * radius + length * length) / 12
    # Each half disc has its centre of mass 4r / 3pi beyond the end of the box.
    of_disc: float = radius * radius / 2 + length * length / 4 + length * 4 * radius / (3 * pi)
    return box + disc, (box * of_box + disc * of_disc) / (box + disc)


def _squared(value: float) -> float:
    return value * value


POINT = Outline(Circle(0))
NOTHING = Solid([])
