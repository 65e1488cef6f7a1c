cimport cython
from libc.math cimport INFINITY

from ecsgame.core.columns cimport POSITION, Columns
from ecsgame.core.store cimport Store


@cython.final
@cython.no_gc
cdef class Node:
    cdef Py_ssize_t start, end, depth, scans
    cdef double left, top, right, bottom, rank
    cdef long long oldest
    cdef Node low, high

    cdef double square_to(self, double x, double y) noexcept


@cython.final
cdef class Targets:
    cdef double[::1] xs, ys, ranks
    cdef long long[::1] entities
    cdef Py_ssize_t count
    cdef Node root
    cdef long long seeker, entity
    cdef double from_x, from_y, across, down, rank, square, reach
    cdef bint found

    cdef void add(self, long long entity, double x, double y, double rank) noexcept
    cdef bint find(self, long long seeker, double x, double y, object reach) except -1
    cdef int _search(self, Node node) except -1
    cdef bint _is_better(self, double rank, double square, long long entity) noexcept
    cdef Node _node(self, Py_ssize_t start, Py_ssize_t end, Py_ssize_t depth)
    cdef int _split(self, Node node) except -1


@cython.final
cdef class TargetCache:
    cdef object world, tag, prefer
    cdef dict gathered
    cdef Targets latest

    cdef Targets of(self, object tag, object prefer, bint on_hud)
    cdef Targets _pointer(self, bint on_hud)
    cdef Targets _tagged(self, object tag, object prefer)
