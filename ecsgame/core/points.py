"""What a caller may give where a point or a vector is asked for, and turning one."""

from math import radians

from ecsgame.core.kinds import Point
from ecsgame.core.motion import Position, Velocity
from ecsgame.maths import cos, sin

PointLike = Point | Position | Velocity


def as_point(value: PointLike) -> Point:
    try:
        x, y = value
    except (TypeError, ValueError):
        raise TypeError(f"expected (x, y), a Position or a Velocity, not {value!r}") from None
    return x, y


def turned(x: float, y: float, degrees: float) -> Point:
    cosine, sine = cos(radians(degrees)), sin(radians(degrees))
    return x * cosine - y * sine, x * sine + y * cosine
