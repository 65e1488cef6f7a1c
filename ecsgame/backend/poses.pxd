cimport cython
from libc.math cimport fabs, floor

from ecsgame.components.motion cimport Position, Rotation


@cython.final
cdef class Poses:
    cdef long long[::1] ids
    cdef double[::1] kept
    cdef Py_ssize_t count, capacity, cursor
    cdef double lag, jump
    cdef readonly double x, y, angle

    cpdef keep(self, list ids, list positions, list rotations)
    cpdef rewind(self, double blend, double jump)
    cpdef find(self, long long entity, Position position, Rotation rotation)
