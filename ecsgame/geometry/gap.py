"""The distance between two hulls, and how far one can travel before it closes."""

import cython

from ecsgame.geometry.hull import Hull

if not cython.compiled:
    from math import sqrt

# Pixels. Touching counts as contact, whatever rounding has done to the last digits.
TOUCH = 1e-6
# Pixels. A corner that stands out by less than this is a seam between tiles, not a step.
GRAZE = 0.5
# Pixels. A face must be better by this much to take over, so that resting contacts keep their features.
SAME_FACE = 0.005
# Pixels a tick. Slower approaches are the noise of a resting stack.
LEAST_BLOCKED = 0.01
# Pixels a tick. What nears a face faster than this is not sliding along it.
SLIDING = 0.1
# A cast that only just clips a curve halves its distance each time; all others end in a few advances.
MOST_ADVANCES = 48
# What a cast returns when it meets nothing: later than any fraction.
MISS = 2.0


def cast_circle(x: float, y: float, move_x: float, move_y: float, radius: float) -> float:
    """The fraction of a move at which the point (x, y) comes within `radius` of the origin, or MISS."""
    squared = x * x + y * y
    if squared <= (radius + TOUCH) * (radius + TOUCH):
        return 0.0
    closing = -(x * move_x + y * move_y)
    length_squared = move_x * move_x + move_y * move_y
    if not (closing > 0 and length_squared > 0):
        return MISS
    aside = x * move_y - y * move_x
    room = radius * radius * length_squared - aside * aside
    if not room >= -2 * radius * TOUCH * length_squared:
        return MISS
    fraction = (closing - sqrt(max(room, 0.0))) / length_squared
    if fraction <= 1:
        return max(fraction, 0.0)
    end_x, end_y = x + move_x, y + move_y
    return 1.0 if end_x * end_x + end_y * end_y <= (radius + TOUCH) * (radius + TOUCH) else MISS


class Gap:
    """Place hulls `a` and `b`, then measure or cast.

    `distance` is negative where they overlap, and the normal points from a to b. It belongs to `face`, or
    to the line from `corner_a` to `corner_b` where `face` is -1.
    """

    def __init__(self) -> None:
        self.a = Hull()
        self.b = Hull()
        self.distance = self.normal_x = self.normal_y = 0.0
        self.face = self.corner_a = self.corner_b = 0
        self.face_of_b = False

    def measure(self) -> float:
        if self.a.count == 1 and self.b.count == 1:
            self._between_centres()
        else:
            self._between_faces()
            if self.distance > 0:
                self._between_corners()
        self.distance -= self.a.radius + self.b.radius
        return self.distance

    def cast(self, x: float, y: float, reach: float) -> float:
        """Moves b by (x, y) until it is within `reach` of a, and returns the fraction moved, or MISS."""
        _: cython.int
        if self.a.count == 1 and self.b.count == 1:
            radius = self.a.radius + self.b.radius + reach
            fraction = cast_circle(self.b.x[0] - self.a.x[0], self.b.y[0] - self.a.y[0], x, y, radius)
            if fraction != MISS:
                self.b.shift(x * fraction, y * fraction)
                self.measure()
            return fraction
        # Most casts miss, and a face that stays between the two shows that without a look at the corners.
        self._between_faces()
        clear = self.distance - self.a.radius - self.b.radius - reach - TOUCH
        if clear > 0 and clear + (x * self.normal_x + y * self.normal_y) > 0:
            return MISS
        if self.distance > 0:
            self._between_corners()
        self.distance -= self.a.radius + self.b.radius
        fraction = 0.0
        for _ in range(MOST_ADVANCES):
            if self.distance <= reach + TOUCH:
                return min(fraction, 1.0)
            # The distance is convex in the fraction, so its tangent never steps past the contact.
            closing = -(x * self.normal_x + y * self.normal_y)
            if not (closing > 0 and self.distance - reach - TOUCH <= closing * (1 - fraction)):
                return MISS
            advance = (self.distance - reach) / closing
            fraction += advance
            self.b.shift(x * advance, y * advance)
            face, of_b = self.face, self.face_of_b
            self.measure()
            if face >= 0 and self.distance <= TOUCH and x * self.normal_x + y * self.normal_y >= 0:
                # On a line with no thickness both sides are as near; keep the one that was approached.
                self._take_face(of_b, face)
        return min(fraction, 1.0)

    def overlook_seam(self, x: float, y: float, sag: float) -> None:
        """Where b, moving by (x, y), would only catch a lip, takes the face that it is sliding along.

        The hulls may have been placed up to `sag` deeper in each other than they will ever be.
        """
        blocked = -(x * self.normal_x + y * self.normal_y)
        if blocked > LEAST_BLOCKED and self.distance > -GRAZE - sag - blocked:
            self._take_grazed_face(False, x, y, blocked, GRAZE + sag)
            self._take_grazed_face(True, -x, -y, blocked, GRAZE + sag)

    def _take_grazed_face(self, of_b: cython.bint, x: float, y: float, blocked: float, lip: float) -> None:
        face: cython.int
        own: Hull = self.b if of_b else self.a
        other: Hull = self.a if of_b else self.b
        if other.count == 1:
            lip = min(lip, other.radius / 2)
        for face in range(own.count if own.count > 1 else 0):
            sliding = -(x * own.normal_x[face] + y * own.normal_y[face]) < min(blocked / 2, SLIDING)
            if sliding and own.clearance(face, other) - own.radius - other.radius > -lip:
                self._take_face(of_b, face)
                return

    def _between_centres(self) -> None:
        x, y = self.b.x[0] - self.a.x[0], self.b.y[0] - self.a.y[0]
        self.distance = sqrt(x * x + y * y)
        self.face, self.corner_a, self.corner_b = -1, 0, 0
        if self.distance > 1e-12:
            self.normal_x, self.normal_y = x / self.distance, y / self.distance
        else:
            self.normal_x, self.normal_y = 1.0, 0.0

    def _between_faces(self) -> None:
        face_a: cython.int = 0
        face_b: cython.int = 0
        from_a = from_b = -1e300
        if self.a.count > 1:
            face_a = self.a.farthest_face(self.b)
            from_a = self.a.most_clearance
        if self.b.count > 1:
            face_b = self.b.farthest_face(self.a)
            from_b = self.b.most_clearance
        self.distance = max(from_a, from_b)
        apart: cython.bint = self.distance - self.a.radius - self.b.radius > TOUCH
        if from_b > from_a + (0.0 if apart else SAME_FACE):
            self._take_face(True, face_b)
        else:
            self._take_face(False, face_a)

    def _between_corners(self) -> None:
        """Two corners can be farther apart than any face shows."""
        i: cython.int
        j: cython.int
        least = 1e300
        for i in range(self.a.distinct):
            for j in range(self.b.distinct):
                x, y = self.b.x[j] - self.a.x[i], self.b.y[j] - self.a.y[i]
                if x * x + y * y < least:
                    least, self.corner_a, self.corner_b = x * x + y * y, i, j
        length = sqrt(least)
        if length > 1e-12:
            x = (self.b.x[self.corner_b] - self.a.x[self.corner_a]) / length
            y = (self.b.y[self.corner_b] - self.a.y[self.corner_a]) / length
            distance = self.b.lowest(x, y) + self.a.lowest(-x, -y)
            if distance > self.distance + 1e-9:
                self.distance, self.normal_x, self.normal_y, self.face = distance, x, y, -1

    def _take_face(self, of_b: cython.bint, face: cython.int) -> None:
        self.face, self.face_of_b = face, of_b
        if of_b:
            self.normal_x, self.normal_y = -self.b.normal_x[face], -self.b.normal_y[face]
        else:
            self.normal_x, self.normal_y = self.a.normal_x[face], self.a.normal_y[face]
