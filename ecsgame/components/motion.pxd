cimport cython
from cpython.object cimport PyObject_GenericSetAttr

from ecsgame.components.boxing cimport boxed
from ecsgame.components.exclusive cimport Exclusive
from ecsgame.components.watched cimport notice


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
