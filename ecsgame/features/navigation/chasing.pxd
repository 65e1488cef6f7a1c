cimport cython
from libc.math cimport ceil, sqrt
from ecsgame.maths cimport cos, sin

from ecsgame.core.columns cimport Columns
from ecsgame.core.tables cimport Table
from ecsgame.features.navigation.components cimport Chase
from ecsgame.features.navigation.crowds cimport Crowd
from ecsgame.features.navigation.driving cimport ACROSS, DOWN, axes_of, bearing, drive, turn_toward
from ecsgame.features.navigation.flow cimport Flow
from ecsgame.features.navigation.targets cimport TargetCache, Targets
from ecsgame.features.physics.components cimport Collider
from ecsgame.geometry.shapes cimport Shape


@cython.final
cdef class Chasers:
    cdef object world, paths, tagged
    cdef Columns columns
    cdef Crowd crowd
    cdef Flow flow
    cdef Targets targets
    cdef list flows
    cdef long long[::1] followed
    cdef Py_ssize_t row
    cdef unsigned int mask
    cdef double dt, recovery, radius, x, y

    cdef int _seek_all(self, Table table) except -1
    cdef int _drive_all(self, Table table) except -1
    cdef Flow _flow(self, Targets targets, object tag, Collider collider)
    cdef int _seek(self, Chase chase, Py_ssize_t slot, double x, double y, bint arriving) except -1
    cdef int _accelerate(self, Chase chase, Py_ssize_t slot, int axes) except -1
