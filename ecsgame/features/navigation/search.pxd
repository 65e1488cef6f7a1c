cimport cython
from libc.math cimport fabs

from ecsgame.core.columns cimport grown
from ecsgame.features.navigation.lattice cimport Lattice


@cython.final
cdef class Search:
    cdef readonly Lattice lattice
    cdef double[::1] costs, keys
    cdef int[::1] onward, heap, lowest_bits
    cdef unsigned char[::1] stamps
    cdef Py_ssize_t count, toward_column, toward_row
    cdef readonly Py_ssize_t settled
    cdef int stamp
    cdef bint confined
    cdef double haste

    cdef int begin(self, bint confined, double haste, Py_ssize_t toward) except -1
    cdef int offer(self, Py_ssize_t cell, double cost, int onward) except -1
    cdef bint reaches(self, Py_ssize_t cell) except -1
    cdef Py_ssize_t settle_next(self) except -2
    cdef Py_ssize_t _pop(self) noexcept
