"""What a contact listener is told."""

import cython

from ecsgame.errors import InvalidValueError
from ecsgame.features.physics.link import Link

if not cython.compiled:
    from ecsgame.features.physics.proxy import MOST_MATERIAL


class Contact:
    """Two entities that touch, as they were when it was made. It may be kept."""

    def __init__(self, link: Link, flipped: bool) -> None:
        #: Set only while a listener is being told, since links are reused.
        self._link: Link | None = None
        self._a: int = link.b.entity if flipped else link.a.entity
        self._b: int = link.a.entity if flipped else link.b.entity
        self._friction, self._restitution = link.friction, link.restitution
        self._count, self._impulse = link.count, link.impulse
        self._normal_x = (-link.normal_x if flipped else link.normal_x) + 0.0
        self._normal_y = (-link.normal_y if flipped else link.normal_y) + 0.0
        self._x = [link.point_x[0], link.point_x[1]]
        self._y = [link.point_y[0], link.point_y[1]]

    @property
    def a(self) -> int:
        """The entity with the first tag of `between`, or else the one with the lower id."""
        return self._a

    @property
    def b(self) -> int:
        return self._b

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
        return self._friction

    @friction.setter
    def friction(self, value: float) -> None:
        self._friction = _material("friction", value)
        if self._link is not None:
            self._link.friction = self._friction

    @property
    def restitution(self) -> float:
        """Setting it in `pre_solve` replaces the mixed restitution for that tick."""
        return self._restitution

    @restitution.setter
    def restitution(self, value: float) -> None:
        self._restitution = _material("restitution", value)
        if self._link is not None:
            self._link.restitution = self._restitution

    def __copy__(self) -> object:
        return self

    def __deepcopy__(self, memo: object) -> object:
        return self

    def __repr__(self) -> str:
        return f"Contact(a={self.a}, b={self.b}, normal={self.normal}, impulse={self.impulse})"


def _material(what: str, value: float) -> float:
    if not 0 <= value <= MOST_MATERIAL:
        raise InvalidValueError(f"a contact's {what} must be from 0 to {MOST_MATERIAL:g}, not {value:g}.")
    return float(value)
