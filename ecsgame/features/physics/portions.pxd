cimport cython

from ecsgame.features.physics.link cimport Link
from ecsgame.features.physics.unions cimport Unions


@cython.final
cdef class Portions:
    cdef list links
    cdef int[::1] slots, sizes
    cdef Unions heaps

    cdef int reset(self, Py_ssize_t most) except -1
    cdef int add(self, Link link) except -1
    cdef list divide(self, Py_ssize_t slot_count)
