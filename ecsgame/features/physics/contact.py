# cython: infer_types=True
"""What a contact listener is told."""

import cython

from ecsgame.errors import InvalidValueError

if not cython.compiled:
    from ecsgame.features.physics.limits import MOST_MATERIAL
    from ecsgame.features.physics.rows import ContactRow


class Contact:
    """Two entities that touch, as they were when it was made. It may be kept."""

    def _copy(self, row: ContactRow, flipped: bool) -> None:
        self._a: cython.longlong = row.body_b.entity if flipped else row.body_a.entity
        self._b: cython.longlong = row.body_a.entity if flipped else row.body_b.entity
        self._friction: float = row.friction
        self._restitution: float = row.restitution
        self._count: cython.int = row.count
        self._impulse: float = row.total_impulse
        self._normal_x: float = (-row.normal_x if flipped else row.normal_x) + 0.0
        self._normal_y: float = (-row.normal_y if flipped else row.normal_y) + 0.0
        self._first_x: float = row.point_x[0]
        self._first_y: float = row.point_y[0]
        self._second_x: float = row.point_x[1]
        self._second_y: float = row.point_y[1]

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
        return [(self._first_x, self._first_y), (self._second_x, self._second_y)][: self._count]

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

    @property
    def restitution(self) -> float:
        """Setting it in `pre_solve` replaces the mixed restitution for that tick."""
        return self._restitution

    @restitution.setter
    def restitution(self, value: float) -> None:
        self._restitution = _material("restitution", value)

    def __copy__(self) -> object:
        return self

    def __deepcopy__(self, memo: object) -> object:
        return self

    def __repr__(self) -> str:
        return f"Contact(a={self.a}, b={self.b}, normal={self.normal}, impulse={self.impulse})"


def contact_of(row: ContactRow, flipped: bool) -> Contact:
    contact: Contact = Contact.__new__(Contact)
    contact._copy(row, flipped)
    return contact


def _material(what: str, value: float) -> float:
    if not 0 <= value <= MOST_MATERIAL:
        raise InvalidValueError(f"a contact's {what} must be from 0 to {MOST_MATERIAL:g}, not {value:g}.")
    return float(value)
