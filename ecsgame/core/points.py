"""What a caller may give where a point or a vector is asked for."""

from ecsgame.core.kinds import Point
from ecsgame.core.motion import Position, Velocity

PointLike = Point | Position | Velocity


def as_point(value: PointLike) -> Point:
    try:
        x, y = value
    except (TypeError, ValueError):
        raise TypeError(f"expected (x, y), a Position or a Velocity, not {value!r}") from None
    return x, y
