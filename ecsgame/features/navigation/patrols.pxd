cimport cython
from libc.math cimport sqrt

from ecsgame.core.columns cimport POSITION, Columns
from ecsgame.core.store cimport Store
from ecsgame.core.tables cimport Table
from ecsgame.features.navigation.components cimport Patrol
from ecsgame.features.navigation.driving cimport ACROSS, DOWN, axes_of, drive


@cython.final
cdef class Patrols:
    cdef object world
    cdef Store store
    cdef double x, y

    cdef int _travel(self, Patrol patrol, int axes, double here_x, double here_y, double reach) except -1
