"""Where an entity is and how it moves."""

# ruff: noqa: F821 - the compiled-only methods take names from the .pxd

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import cython

from ecsgame.core.exclusive import Exclusive

# Python has no quick path to a compiled class's fields. Position and Velocity know these two names at sight,
# which nearly halves the time of a user's loop over them.
_X = cython.declare(object, "x")
_Y = cython.declare(object, "y")


@cython.cclass
@dataclass
class Position(Exclusive):
    """The entity's centre, in pixels from the top left. `y` points down. Writing to it is a teleport."""

    x: float = 0.0
    y: float = 0.0

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y))

    if cython.compiled and not TYPE_CHECKING:

        def __getattribute__(self, name):
            if likely(name is _X):
                return boxed(self.x, 0)
            if likely(name is _Y):
                return boxed(self.y, 1)
            return PyObject_GenericGetAttr(self, name)

        def __setattr__(self, name, value):
            plain: cython.bint = likely(not self._watched) and likely(type(value) is float)
            if plain and likely(name is _X):
                self.x = unboxed(value)
            elif plain and likely(name is _Y):
                self.y = unboxed(value)
            else:
                write(self, name, value)


@cython.cclass
@dataclass
class Velocity(Exclusive):
    """Pixels a second."""

    x: float = 0.0
    y: float = 0.0

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y))

    if cython.compiled and not TYPE_CHECKING:

        def __getattribute__(self, name):
            if likely(name is _X):
                return boxed(self.x, 2)
            if likely(name is _Y):
                return boxed(self.y, 3)
            return PyObject_GenericGetAttr(self, name)

        def __setattr__(self, name, value):
            plain: cython.bint = likely(not self._watched) and likely(type(value) is float)
            if plain and likely(name is _X):
                self.x = unboxed(value)
            elif plain and likely(name is _Y):
                self.y = unboxed(value)
            else:
                write(self, name, value)


@cython.cclass
@dataclass
class Acceleration:
    """Pixels a second that are added to the Velocity each second."""

    x: float = 0.0
    y: float = 0.0


@cython.cclass
@dataclass
class Rotation(Exclusive):
    """`angle` is in degrees clockwise, and `spin` in degrees a second."""

    angle: float = 0.0
    spin: float = 0.0
