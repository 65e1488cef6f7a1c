cimport cython
from cpython.object cimport PyObject_GenericGetAttr

from ecsgame.components.boxing cimport boxed, likely, unboxed
from ecsgame.components.exclusive cimport Exclusive
from ecsgame.components.watched cimport write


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
