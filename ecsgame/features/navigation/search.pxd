cimport cython
from libc.math cimport fabs, sqrt

from ecsgame.core.columns cimport grown
from ecsgame.features.navigation.lattice cimport Lattice


@cython.final
cdef class Search:
    cdef readonly Lattice lattice
    cdef double[::1] costs, keys
    cdef int[::1] onward, stamps, heap, lowest_bits
    cdef Py_ssize_t count
    cdef readonly Py_ssize_t settled
    cdef int stamp
    cdef bint confined
    cdef double haste, toward_x, toward_y

    cdef int begin(self, bint confined, double haste, double toward_x, double toward_y) except -1
    cdef int offer(self, Py_ssize_t cell, double cost, int onward) except -1
    cdef bint reaches(self, Py_ssize_t cell) except -1
    cdef Py_ssize_t settle_next(self) except -2
    cdef Py_ssize_t _pop(self) noexcept
