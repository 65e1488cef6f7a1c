"""Static colliders as paths see them, and whether a disc can pass among them."""

from typing import Any

import cython

from ecsgame.geometry.shapes import Shape

if not cython.compiled:
    from math import fabs, sqrt

    from ecsgame.maths import cos, sin

    STRICT, TIGHT_START, TIGHT_END = 0, 1, 2

RADIANS = cython.declare(cython.double, 0.017453292519943295)
# Pixels. A disc that exactly fits a corridor may use it, and what fits strictly also fits when tight.
SLACK = cython.declare(cython.double, 1e-6)
TIGHT_SLACK = cython.declare(cython.double, 1e-4)


class Obstacle:
    """A part of a shape, in the world. `points` are the x and y of each corner, and of the first again."""

    def __init__(
        self, entity: cython.longlong, shape: Shape, part: Shape, category: cython.uint, pose: Any
    ) -> None:
        across: float
        down: float
        self.entity, self.shape, self.category, self.visit = entity, shape, category, 0
        self.x, self.y, self.angle = pose
        x, y, angle, self.radius = self.x, self.y, self.angle, part.radius
        self.away_x = self.away_y = 0.0
        cosine, sine = cos(angle * RADIANS), sin(angle * RADIANS)
        points: list[Any] = []
        self.left = self.top = 1e308
        self.right = self.bottom = -1e308
        for across, down in part.corners:
            across, down = x + across * cosine - down * sine, y + across * sine + down * cosine
            self.left, self.right = (
                min(self.left, across - self.radius),
                max(self.right, across + self.radius),
            )
            self.top, self.bottom = min(self.top, down - self.radius), max(self.bottom, down + self.radius)
            points.append(across)
            points.append(down)
        points.append(points[0])
        points.append(points[1])
        self.points = tuple(points)

    def distance(self, x: float, y: float) -> float:
        """From its edge to a point, negative inside. Sets `away_x` and `away_y` to the shortest way out."""
        i: cython.Py_ssize_t
        least: float = 1e300
        inside: cython.bint = False
        for i in range(0, len(self.points) - 2, 2):
            from_x: float = self.points[i]
            from_y: float = self.points[i + 1]
            to_x: float = self.points[i + 2]
            to_y: float = self.points[i + 3]
            share: float = _nearest_share(x - from_x, y - from_y, to_x - from_x, to_y - from_y)
            off_x: float = x - from_x - (to_x - from_x) * share
            off_y: float = y - from_y - (to_y - from_y) * share
            if off_x * off_x + off_y * off_y < least:
                least, self.away_x, self.away_y = off_x * off_x + off_y * off_y, off_x, off_y
            if (from_y > y) != (to_y > y) and x < from_x + (to_x - from_x) * (y - from_y) / (to_y - from_y):
                inside = not inside
        gap: float = -sqrt(least) if inside and len(self.points) > 6 else sqrt(least)
        if gap:
            self.away_x, self.away_y = self.away_x / gap, self.away_y / gap
        return gap - self.radius

    def is_within(self, reach: float, x: float, y: float, end_x: float, end_y: float) -> bool:
        """Whether a line comes nearer to its edge than `reach`."""
        i: cython.Py_ssize_t
        across, down = end_x - x, end_y - y
        limit: float = (reach + self.radius) * (reach + self.radius)
        for i in range(0, len(self.points) - 2, 2):
            from_x: float = self.points[i]
            from_y: float = self.points[i + 1]
            to_x: float = self.points[i + 2]
            to_y: float = self.points[i + 3]
            from_x, from_y, side_x, side_y = from_x - x, from_y - y, to_x - from_x, to_y - from_y
            # They cross where the ends of each lie on opposite sides of the other.
            first: float = across * from_y - down * from_x
            second: float = side_y * from_x - side_x * from_y
            turn: float = across * side_y - down * side_x
            if first * (first + turn) < 0.0 and second * (second - turn) < 0.0:
                return True
            if (
                _square_to_line(from_x, from_y, across, down) < limit
                or _square_to_line(-from_x, -from_y, side_x, side_y) < limit
                or _square_to_line(across - from_x, down - from_y, side_x, side_y) < limit
            ):
                return True
        return False


class Obstacles:
    """A grid of square buckets over an area. Those at its edge also stand for all that is beyond."""

    def __init__(self) -> None:
        self.visit = 0
        self.clear((0.0, 0.0, 0.0, 0.0), 1.0)

    def clear(self, area: Any, size: float) -> None:
        self.left, self.top, right, bottom = area
        self.size, self.per_pixel = size, 1.0 / size
        self.columns, self.rows = int((right - self.left) / size) + 1, int((bottom - self.top) / size) + 1
        self.buckets: list[Any] = [None] * (self.columns * self.rows)

    def file(self, obstacle: Obstacle, present: bool) -> cython.int:
        row: cython.Py_ssize_t
        at: cython.Py_ssize_t
        first: cython.Py_ssize_t
        last: cython.Py_ssize_t
        first, last = self._column(obstacle.left), self._column(obstacle.right)
        for row in range(self._row(obstacle.top), self._row(obstacle.bottom) + 1):
            for at in range(row * self.columns + first, row * self.columns + last + 1):
                if not present:
                    self.buckets[at].remove(obstacle)
                elif self.buckets[at] is None:
                    self.buckets[at] = [obstacle]
                else:
                    self.buckets[at].append(obstacle)
        return 0

    def _column(self, x: float) -> cython.Py_ssize_t:
        return index_within((x - self.left) * self.per_pixel, self.columns)

    def _row(self, y: float) -> cython.Py_ssize_t:
        return index_within((y - self.top) * self.per_pixel, self.rows)


class Disc:
    """What a walker is to paths. It minds the obstacles with a category in `mask`, less one `ignored`."""

    def __init__(
        self, obstacles: Obstacles, radius: float, mask: cython.uint, ignored: cython.longlong
    ) -> None:
        self.obstacles, self.radius, self.mask, self.ignored = obstacles, radius, mask, ignored
        self.x = self.y = 0.0

    def is_inside(self, x: float, y: float) -> bool:
        return self.push_out(x, y, SLACK) <= 0.0

    def passes(self, x: float, y: float, end_x: float, end_y: float, tight: cython.int) -> bool:
        """Whether it can go straight from one point to another.

        An end that is `tight` may be too near an obstacle, so long as the rest of the way is no nearer.
        """
        i: cython.Py_ssize_t
        j: cython.Py_ssize_t
        obstacle: Obstacle
        first: cython.Py_ssize_t
        last: cython.Py_ssize_t
        first_row: cython.Py_ssize_t
        last_row: cython.Py_ssize_t
        grid, reach = self.obstacles, self.radius - SLACK
        grid.visit += 1
        left, right = min(x, end_x) - reach, max(x, end_x) + reach
        top, bottom = min(y, end_y) - reach, max(y, end_y) + reach
        first_row, last_row = grid._row(top), grid._row(bottom)
        slope: float = (end_x - x) / (end_y - y) if fabs(end_y - y) > 1.0 else 0.0
        # From the start outward, since what blocks the way is most often near.
        for i in range(last_row - first_row + 1):
            row: cython.Py_ssize_t = first_row + i if y <= end_y else last_row - i
            low, high = left, right
            if last_row - first_row > 1 and slope:
                upper: float = top if row == first_row else grid.top + row * grid.size - reach
                lower: float = bottom if row == last_row else grid.top + (row + 1) * grid.size + reach
                at_upper, at_lower = x + (upper - y) * slope, x + (lower - y) * slope
                low = max(left, min(at_upper, at_lower) - reach)
                high = min(right, max(at_upper, at_lower) + reach)
            first, last = grid._column(low), grid._column(high)
            for j in range(last - first + 1):
                bucket: list[Any] = grid.buckets[row * grid.columns + (first + j if x <= end_x else last - j)]
                if bucket is None:
                    continue
                for obstacle in bucket:
                    apart: cython.bint = (obstacle.left >= right) | (obstacle.right <= left)
                    apart |= (obstacle.top >= bottom) | (obstacle.bottom <= top)
                    if not apart and obstacle.visit != grid.visit:
                        obstacle.visit = grid.visit
                        if self._is_blocked(obstacle, x, y, end_x, end_y, tight):
                            return False
        return True

    def _is_blocked(
        self, obstacle: Obstacle, x: float, y: float, end_x: float, end_y: float, tight: cython.int
    ) -> bool:
        reach: float = self.radius - (TIGHT_SLACK if tight else SLACK)
        if not obstacle.category & self.mask or obstacle.entity == self.ignored:
            return False
        if self._is_beside(obstacle, x, y, end_x - x, end_y - y):
            return False
        if tight & TIGHT_START:
            reach = min(reach, obstacle.distance(x, y) - TIGHT_SLACK)
            # What has got into a wall may leave it by any way.
            if reach < -TIGHT_SLACK:
                return False
        if tight & TIGHT_END:
            reach = min(reach, obstacle.distance(end_x, end_y) - TIGHT_SLACK)
            if reach < -TIGHT_SLACK:
                return True
        if obstacle.is_within(max(reach, -obstacle.radius), x, y, end_x, end_y):
            return True
        inside: cython.bint = obstacle.left < x < obstacle.right and obstacle.top < y < obstacle.bottom
        return inside and obstacle.distance(x, y) < reach

    def _is_beside(self, obstacle: Obstacle, x: float, y: float, across: float, down: float) -> bool:
        """Whether its bounds lie wholly to one side of a line, with room for the disc."""
        middle_x, middle_y = (obstacle.left + obstacle.right) / 2.0, (obstacle.top + obstacle.bottom) / 2.0
        half_x, half_y = obstacle.right - middle_x + self.radius, obstacle.bottom - middle_y + self.radius
        return fabs((middle_x - x) * down - (middle_y - y) * across) > half_x * fabs(down) + half_y * fabs(
            across
        )

    def push_out(self, x: float, y: float, reach: float) -> float:
        """Sets `x` and `y` to `reach` from the nearest obstacle, if any is nearer. Returns how far it was."""
        row: cython.Py_ssize_t
        column: cython.Py_ssize_t
        obstacle: Obstacle
        grid, least = self.obstacles, reach
        nearest: cython.longlong = 0
        self.x, self.y = x, y
        for row in range(grid._row(y - reach), grid._row(y + reach) + 1):
            for column in range(grid._column(x - reach), grid._column(x + reach) + 1):
                bucket: list[Any] = grid.buckets[row * grid.columns + column]
                if bucket is None:
                    continue
                for obstacle in bucket:
                    apart: cython.bint = (obstacle.left >= x + reach) | (obstacle.right <= x - reach)
                    apart |= (obstacle.top >= y + reach) | (obstacle.bottom <= y - reach)
                    if apart or not obstacle.category & self.mask or obstacle.entity == self.ignored:
                        continue
                    gap: float = obstacle.distance(x, y)
                    # Ties go by id, as a bucket's order differs after a restore.
                    if gap < least or (gap == least and obstacle.entity < nearest):
                        least, nearest = gap, obstacle.entity
                        self.x = x + obstacle.away_x * (reach - gap)
                        self.y = y + obstacle.away_y * (reach - gap)
        return least


def index_within(place: float, count: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """Rounded down, and kept from 0 to below `count`. NaN gives 0."""
    if place >= count:
        return count - 1
    return cython.cast(cython.Py_ssize_t, place) if place > 0.0 else 0


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _nearest_share(x: float, y: float, across: float, down: float) -> float:
    """How far along a line from the origin its nearest place to (x, y) is, from 0 to 1."""
    along: float = x * across + y * down
    square: float = across * across + down * down
    return 0.0 if along <= 0.0 else 1.0 if along >= square else along / square


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _square_to_line(x: float, y: float, across: float, down: float) -> float:
    share: float = _nearest_share(x, y, across, down)
    x, y = x - across * share, y - down * share
    return x * x + y * y
