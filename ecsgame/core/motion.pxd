cimport cython
from cpython.object cimport PyObject_GenericGetAttr

from ecsgame.core.boxing cimport boxed, likely, unboxed
from ecsgame.core.exclusive cimport Exclusive
from ecsgame.core.watched cimport write


@cython.final
cdef class Position(Exclusive):
    cdef public double x, y


@cython.final
cdef class Velocity(Exclusive):
    cdef public double x, y


@cython.final
cdef class Acceleration:
    cdef public double x, y


@cython.final
cdef class Rotation(Exclusive):
    cdef public double angle, spin
