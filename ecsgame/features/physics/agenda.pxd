cimport cython

from ecsgame.core.prefetch cimport prefetch_item
from ecsgame.features.physics.proxy cimport Proxy


@cython.final
cdef class Agenda:
    cdef list parties
    cdef double[::1] times
    cdef long long[::1] stamps
    cdef int[::1] heap
    cdef Py_ssize_t size
    cdef Proxy a, b
    cdef double time

    cdef int clear(self) except -1
    cdef int add(self, Proxy a, Proxy b, double time) except -1
    cdef bint advance(self) except -1
    cdef int _take_first(self) noexcept
    cdef inline void _lift(self, Py_ssize_t hole, int meeting, double time) noexcept
    cdef inline bint _wins_tie(self, int first, int second) noexcept
    cdef int _grow(self) except -1
