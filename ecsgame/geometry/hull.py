"""A shape that has been put somewhere."""

from __future__ import annotations

import cython

from ecsgame.geometry.outline import Outline
from ecsgame.geometry.shapes import MOST_CORNERS


class Hull:
    """Scratch space for an outline that is moved and turned. Face `i` runs from corner `i` to the next."""

    def __init__(self) -> None:
        self.count = self.distinct = 0
        self.radius = self.most_clearance = 0.0
        if not cython.compiled:
            self.x, self.y, self.normal_x, self.normal_y = [[0.0] * MOST_CORNERS for _ in range(4)]

    def place(self, outline: Outline, x: float, y: float, cosine: float, sine: float) -> None:
        i: cython.int
        self.count, self.distinct = outline.count, outline.distinct
        self.radius = outline.radius
        for i in range(outline.count):
            corner_x, corner_y = outline.corners[4 * i], outline.corners[4 * i + 1]
            normal_x, normal_y = outline.corners[4 * i + 2], outline.corners[4 * i + 3]
            self.x[i] = x + (cosine * corner_x - sine * corner_y)
            self.y[i] = y + (sine * corner_x + cosine * corner_y)
            self.normal_x[i] = cosine * normal_x - sine * normal_y
            self.normal_y[i] = sine * normal_x + cosine * normal_y

    def shift(self, x: float, y: float) -> None:
        i: cython.int
        for i in range(self.count):
            self.x[i] += x
            self.y[i] += y

    def lowest(self, x: float, y: float) -> float:
        """The least that any corner reaches along (x, y)."""
        i: cython.int
        least = self.x[0] * x + self.y[0] * y
        for i in range(1, self.distinct):
            least = min(least, self.x[i] * x + self.y[i] * y)
        return least

    def clearance(self, face: cython.int, other: Hull) -> float:
        """How far the corners of `other` stay outside one face, leaving both radii aside."""
        x, y = self.normal_x[face], self.normal_y[face]
        return other.lowest(x, y) - (self.x[face] * x + self.y[face] * y)

    def farthest_face(self, other: Hull) -> cython.int:
        """The face with the `most_clearance`, which it also sets."""
        face: cython.int
        best: cython.int = 0
        most = self.clearance(0, other)
        for face in range(1, self.count):
            clearance = self.clearance(face, other)
            best = face if clearance > most else best
            most = max(most, clearance)
        self.most_clearance = most
        return best

    def face_against(self, x: float, y: float) -> cython.int:
        """The face whose normal most opposes (x, y)."""
        face: cython.int
        best: cython.int = 0
        least = 2.0
        for face in range(self.count):
            along = self.normal_x[face] * x + self.normal_y[face] * y
            if along < least:
                best, least = face, along
        return best
