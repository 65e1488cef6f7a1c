"""What a contact listener is told."""

import cython

from ecsgame.errors import InvalidValueError
from ecsgame.physics.link import Link

if not cython.compiled:
    from ecsgame.physics.proxy import MOST_MATERIAL


class Contact:
    """Two entities that touch, as they were when it was made. It may be kept."""

    def __init__(self, link: Link, flipped: bool) -> None:
        self._link, self._flipped = link, flipped
        self._count, self._impulse = link.count, link.impulse
        self._normal_x = (-link.normal_x if flipped else link.normal_x) + 0.0
        self._normal_y = (-link.normal_y if flipped else link.normal_y) + 0.0
        self._x = [link.point_x[0], link.point_x[1]]
        self._y = [link.point_y[0], link.point_y[1]]

    @property
    def a(self) -> int:
        """The entity with the first tag of `between`, or else the one with the lower id."""
        return self._link.b.entity if self._flipped else self._link.a.entity  # type: ignore[no-any-return]

    @property
    def b(self) -> int:
        return self._link.a.entity if self._flipped else self._link.b.entity  # type: ignore[no-any-return]

    @property
    def normal(self) -> tuple[float, float]:
        """The unit vector from `a` toward `b`."""
        return (self._normal_x, self._normal_y)

    @property
    def points(self) -> list[tuple[float, float]]:
        """Where they touch in the world: one point, or the two ends of a shared edge."""
        return [(self._x[i], self._y[i]) for i in range(self._count)]

    @property
    def impulse(self) -> float:
        """How hard they were pushed apart in this tick, in mass times pixels a second. See `post_solve`."""
        return self._impulse

    @property
    def friction(self) -> float:
        """Setting it in `pre_solve` replaces the mixed friction for that tick."""
        return self._link.friction

    @friction.setter
    def friction(self, value: float) -> None:
        self._link.friction = _material("friction", value)

    @property
    def restitution(self) -> float:
        """Setting it in `pre_solve` replaces the mixed restitution for that tick."""
        return self._link.restitution

    @restitution.setter
    def restitution(self, value: float) -> None:
        self._link.restitution = _material("restitution", value)

    def __repr__(self) -> str:
        return f"Contact(a={self.a}, b={self.b}, normal={self.normal}, impulse={self.impulse})"


def _material(what: str, value: float) -> float:
    if not 0 <= value <= MOST_MATERIAL:
        raise InvalidValueError(f"a contact's {what} must be from 0 to {MOST_MATERIAL:g}, not {value:g}.")
    return float(value)
