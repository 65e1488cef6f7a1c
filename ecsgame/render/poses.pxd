cimport cython
from libc.math cimport fabs, floor

from ecsgame.core.columns cimport POSITION, Columns


@cython.final
cdef class Poses:
    cdef object store
    cdef Columns columns
    cdef double[::1] kept_x, kept_y, kept_angle
    cdef long long[::1] kept_entity
    cdef Py_ssize_t size, capacity
    cdef bint has_angles
    cdef public double lag, jump
    cdef double x, y, angle

    cpdef remember(self)
    cdef void find(self, Py_ssize_t slot) noexcept
    cpdef tuple of(self, object entity)


cdef double short_way(double turn) noexcept
