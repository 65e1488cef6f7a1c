cimport cython
from cpython.object cimport PyObject_GenericGetAttr, PyObject_GenericSetAttr
from libc.math cimport copysign

from ecsgame.core.columns cimport PHYSICAL, POSITION, ROTATION, VELOCITY
from ecsgame.core.watched cimport Attached


@cython.no_gc
cdef class Numbers(Attached):
    cdef double _first, _second


@cython.no_gc
cdef class Pair(Numbers):
    pass


@cython.final
@cython.no_gc
cdef class Position(Pair):
    pass


@cython.final
@cython.no_gc
cdef class Velocity(Pair):
    pass


@cython.final
@cython.no_gc
cdef class Rotation(Numbers):
    pass


@cython.final
cdef class Acceleration:
    cdef public double x, y


cdef double get_x(Pair pair) noexcept
cdef double get_y(Pair pair) noexcept
cdef void set_x(Pair pair, double value) noexcept
cdef void set_y(Pair pair, double value) noexcept
cdef double first_of(Numbers numbers) noexcept
cdef double second_of(Numbers numbers) noexcept
cdef void assign(Numbers numbers, double first, double second) noexcept
