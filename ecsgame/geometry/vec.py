"""A point or a direction that does arithmetic."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple

from ecsgame import maths

# The cosine and sine of each quarter turn, which radians cannot give exactly.
QUARTER_TURNS: dict[float, tuple[float, float]] = {0: (1, 0), 90: (0, 1), 180: (-1, 0), 270: (0, -1)}


class Vec(NamedTuple):
    """An `(x, y)` tuple with `+` and `-` of any pair, and `*` and `/` by a number. It never changes."""

    x: float = 0.0
    y: float = 0.0

    @property
    def length(self) -> float:
        return math.hypot(self.x, self.y)

    @property
    def angle(self) -> float:
        """Degrees clockwise from the right, from -180 to 180, as `atan2` gives in an expression."""
        return math.degrees(maths.atan2(self.y + 0.0, self.x + 0.0))

    def normalized(self) -> Vec:
        """The same direction with a length of 1. `Vec(0, 0)` has no direction, and stays as it is."""
        length = self.length
        return self / length if length else self

    def rotated(self, degrees: float) -> Vec:
        """Turned clockwise on the screen, as a Rotation turns a sprite."""
        radians = math.radians(degrees % 360)
        cosine, sine = QUARTER_TURNS.get(degrees % 360) or (maths.cos(radians), maths.sin(radians))
        return Vec(self.x * cosine - self.y * sine, self.x * sine + self.y * cosine)

    def __add__(self, other: Iterable[float]) -> Vec:  # type: ignore[override]
        x, y = _pair(other)
        return Vec(self.x + x, self.y + y)

    def __radd__(self, other: Iterable[float]) -> Vec:
        return self + other

    def __sub__(self, other: Iterable[float]) -> Vec:
        x, y = _pair(other)
        return Vec(self.x - x, self.y - y)

    def __rsub__(self, other: Iterable[float]) -> Vec:
        x, y = _pair(other)
        return Vec(x - self.x, y - self.y)

    def __mul__(self, factor: float) -> Vec:  # type: ignore[override]
        factor = _number(factor)
        return Vec(self.x * factor, self.y * factor)

    def __rmul__(self, factor: float) -> Vec:  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> Vec:
        divisor = _number(divisor)
        return Vec(self.x / divisor, self.y / divisor)

    def __neg__(self) -> Vec:
        return Vec(-self.x, -self.y)


def _pair(value: Iterable[float]) -> tuple[float, float]:
    try:
        x, y = value
    except (TypeError, ValueError):
        raise TypeError(f"a Vec is added to or taken from a pair such as (x, y), not {value!r}") from None
    return x, y


def _number(value: float) -> float:
    # A whole number times a tuple would repeat it.
    if not hasattr(value, "__float__"):
        raise TypeError(f"a Vec is multiplied or divided by a number, not {value!r}")
    return value
