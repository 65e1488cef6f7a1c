cimport cython
from libc.math cimport cos, sin, sqrt

from ecsgame.core.columns cimport Columns
from ecsgame.core.tables cimport Table
from ecsgame.features.navigation.components cimport Chase
from ecsgame.features.navigation.crowds cimport Crowd
from ecsgame.features.navigation.driving cimport ACROSS, DOWN, axes_of, bearing, drive, turn_toward
from ecsgame.features.navigation.targets cimport TargetCache, Targets


@cython.final
cdef class Chasers:
    cdef object world
    cdef Columns columns
    cdef Crowd crowd
    cdef double dt, recovery, x, y

    cdef int _seek(self, Chase chase, Py_ssize_t slot, int axes, Targets targets) except -1
    cdef int _accelerate(self, Chase chase, Py_ssize_t slot, int axes) except -1
