cimport cython
from libc.math cimport INFINITY, fabs, sqrt

from ecsgame.features.navigation.lattice cimport Lattice
from ecsgame.features.navigation.obstacles cimport TIGHT_END, TIGHT_START, Disc
from ecsgame.features.navigation.routes cimport farthest_in_sight
from ecsgame.features.navigation.search cimport Search
from ecsgame.features.navigation.targets cimport Targets


@cython.final
cdef class Flow:
    cdef object paths, seeds
    cdef Disc disc
    cdef readonly Search search
    cdef Targets targets
    cdef list goals
    cdef int[::1] aims
    cdef long long[::1] aimed
    cdef Py_ssize_t version, searches
    cdef bint even, arriving
    cdef double across, down

    cdef int lead(self, Targets targets, double x, double y, bint among_them) except -1
    cdef bint slide(self, double x, double y, double across, double down, long long target) except -1
    cdef int _spread(self, Targets targets) except -1
    cdef int _follow(self, double x, double y) except -1
    cdef bint _go_on(self, Py_ssize_t cell, double x, double y) except -1
    cdef bint _is_at(self, Py_ssize_t cell, double x, double y) noexcept
    cdef bint _head_for(self, Py_ssize_t cell, double x, double y) noexcept
    cdef bint _is_as_cheap(self, double x, double y, double goal_x, double goal_y) except -1
    cdef void _set(self, double across, double down, bint arriving) noexcept
