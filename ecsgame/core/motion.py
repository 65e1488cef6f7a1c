"""Where an entity is and how it moves.

Position, Velocity and Rotation are handles. In a world their numbers are in its columns, and outside one
(not yet spawned, removed, or replaced by a restore) they hold their own. To all else they are dataclasses.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, make_dataclass
from typing import TYPE_CHECKING, Any, Self

import cython

from ecsgame.core.watched import Attached
from ecsgame.geometry.vec import Vec

if not cython.compiled:
    from math import copysign

    from ecsgame.core.columns import PHYSICAL, POSITION, ROTATION, VELOCITY

_X = cython.declare(object, "x")
_Y = cython.declare(object, "y")


def _declare(*names: str) -> tuple[Any, Any]:
    """What makes `dataclasses` take a class for one with these float fields."""
    model: Any = make_dataclass("Model", [(name, float, 0.0) for name in names])
    return model.__dataclass_fields__, model.__dataclass_params__


class Numbers(Attached):
    """A handle to two numbers."""

    if not cython.compiled:
        __slots__ = ("_first", "_second")
        _first: float
        _second: float

        def __new__(cls, *values: Any, **named: Any) -> Any:
            blank = object.__new__(cls)
            blank._kind, blank._first, blank._second = 0, 0.0, 0.0
            return blank

    def __eq__(self, other: Any) -> Any:
        if type(other) is not type(self):
            return NotImplemented
        return self is other or (first_of(self) == first_of(other) and second_of(self) == second_of(other))


class Pair(Numbers):
    """It does arithmetic as a Vec does. `+=` and the like change it in place."""

    __slots__ = ()
    __match_args__ = ("x", "y")
    __dataclass_fields__, __dataclass_params__ = _declare("x", "y")

    def __init__(self, x: float = 0.0, y: float = 0.0) -> None:
        assign(self, x, y)

    @property
    def x(self) -> float:
        return get_x(self)

    @x.setter
    def x(self, value: float) -> None:
        set_x(self, value)

    @property
    def y(self) -> float:
        return get_y(self)

    @y.setter
    def y(self, value: float) -> None:
        set_y(self, value)

    # Python has no quick path to a compiled class's properties, so these know the two names at sight.
    # Uncompiled they would slow every other attribute.
    if cython.compiled and not TYPE_CHECKING:

        def __getattribute__(self, name):
            if name is _X:
                return get_x(self)
            if name is _Y:
                return get_y(self)
            return PyObject_GenericGetAttr(self, name)  # noqa: F821 - from the .pxd

        def __setattr__(self, name, value):
            if name is _X:
                set_x(self, value)
            elif name is _Y:
                set_y(self, value)
            else:
                PyObject_GenericSetAttr(self, name, value)  # noqa: F821

    def __repr__(self) -> str:
        return f"{type(self).__name__}(x={self.x!r}, y={self.y!r})"

    def __iter__(self) -> Iterator[float]:
        return iter((get_x(self), get_y(self)))

    @property
    def length(self) -> float:
        return _vec(self).length

    @property
    def angle(self) -> float:
        return _vec(self).angle

    def normalized(self) -> Vec:
        return _vec(self).normalized()

    def rotated(self, degrees: float) -> Vec:
        return _vec(self).rotated(degrees)

    def __add__(self, other: Iterable[float]) -> Vec:
        return _vec(self) + other

    def __radd__(self, other: Iterable[float]) -> Vec:
        return _vec(self) + other

    def __sub__(self, other: Iterable[float]) -> Vec:
        return _vec(self) - other

    def __rsub__(self, other: Iterable[float]) -> Vec:
        return _vec(self).__rsub__(other)

    def __mul__(self, factor: float) -> Vec:
        return _vec(self) * factor

    def __rmul__(self, factor: float) -> Vec:
        return _vec(self) * factor

    def __truediv__(self, divisor: float) -> Vec:
        return _vec(self) / divisor

    def __neg__(self) -> Vec:
        return -_vec(self)

    def __iadd__(self, other: Iterable[float]) -> Self:
        self.x, self.y = _vec(self) + other
        return self

    def __isub__(self, other: Iterable[float]) -> Self:
        self.x, self.y = _vec(self) - other
        return self

    def __imul__(self, factor: float) -> Self:
        self.x, self.y = _vec(self) * factor
        return self

    def __itruediv__(self, divisor: float) -> Self:
        self.x, self.y = _vec(self) / divisor
        return self


class Position(Pair):
    """The entity's centre, in pixels from the top left. `y` points down. Writing to it is a teleport."""

    __slots__ = ()
    _KIND = POSITION


class Velocity(Pair):
    """Pixels a second."""

    __slots__ = ()
    _KIND = VELOCITY


class Rotation(Numbers):
    """`angle` is in degrees clockwise, and `spin` in degrees a second."""

    __slots__ = ()
    __match_args__ = ("angle", "spin")
    __dataclass_fields__, __dataclass_params__ = _declare("angle", "spin")
    _KIND = ROTATION

    def __init__(self, angle: float = 0.0, spin: float = 0.0) -> None:
        assign(self, angle, spin)

    @property
    def angle(self) -> float:
        return first_of(self)

    @angle.setter
    def angle(self, value: float) -> None:
        assign(self, value, second_of(self))

    @property
    def spin(self) -> float:
        return second_of(self)

    @spin.setter
    def spin(self, value: float) -> None:
        assign(self, first_of(self), value)

    def __repr__(self) -> str:
        return f"Rotation(angle={self.angle!r}, spin={self.spin!r})"


@cython.cclass
@dataclass
class Acceleration:
    """Pixels a second that are added to the Velocity each second."""

    x: float = 0.0
    y: float = 0.0


def get_x(pair: Pair) -> float:
    """Compiled code that holds a handle calls these, as `pair.x` would go through Python."""
    if pair._kind == POSITION:
        return pair._columns.x[pair._slot]
    return pair._columns.velocity_x[pair._slot] if pair._kind else pair._first


def get_y(pair: Pair) -> float:
    if pair._kind == POSITION:
        return pair._columns.y[pair._slot]
    return pair._columns.velocity_y[pair._slot] if pair._kind else pair._second


def set_x(pair: Pair, value: float) -> cython.void:
    if pair._kind == VELOCITY:
        pair._columns.velocity_x[pair._slot] = value
    elif pair._kind:
        pair._columns.x[pair._slot] = value
    else:
        assign(pair, value, pair._second)
        return
    if pair._columns.has[pair._slot] & PHYSICAL:
        pair._columns.mark(pair._slot, pair._kind)


def set_y(pair: Pair, value: float) -> cython.void:
    if pair._kind == VELOCITY:
        pair._columns.velocity_y[pair._slot] = value
    elif pair._kind:
        pair._columns.y[pair._slot] = value
    else:
        assign(pair, pair._first, value)
        return
    if pair._columns.has[pair._slot] & PHYSICAL:
        pair._columns.mark(pair._slot, pair._kind)


def first_of(numbers: Numbers) -> float:
    return numbers._columns.first(numbers._slot, numbers._kind) if numbers._kind else numbers._first


def second_of(numbers: Numbers) -> float:
    return numbers._columns.second(numbers._slot, numbers._kind) if numbers._kind else numbers._second


def assign(numbers: Numbers, first: float, second: float) -> cython.void:
    if numbers._kind:
        numbers._columns.put(numbers._slot, numbers._kind, first, second)
    else:
        # Uncompiled, this takes what a C double takes, where float() would also take text.
        numbers._first, numbers._second = copysign(first, first), copysign(second, second)


@cython.cfunc
def _vec(pair: Pair) -> Vec:
    return tuple.__new__(Vec, (get_x(pair), get_y(pair)))
