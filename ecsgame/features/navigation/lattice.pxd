cimport cython
from libc.math cimport fabs, floor, sqrt

from ecsgame.features.navigation.ground cimport Ground
from ecsgame.features.navigation.obstacles cimport STRICT, TIGHT_END, TIGHT_START, Disc, index_within


@cython.final
cdef class Lattice:
    cdef Disc disc
    cdef Ground ground
    cdef double left, top, width, height, diagonal, x, y
    cdef Py_ssize_t columns, rows
    cdef readonly Py_ssize_t size, version, placed
    cdef unsigned char[::1] states, edges
    cdef double[::1] xs, ys, costs
    cdef long long[::1] steps
    cdef object __weakref__

    cdef Py_ssize_t cell_at(self, double x, double y) noexcept
    cdef bint has_node(self, Py_ssize_t cell) except -1
    cdef bint is_plain(self, Py_ssize_t cell) except -1
    cdef bint is_off_ground(self, Py_ssize_t cell) noexcept
    cdef int edges_of(self, Py_ssize_t cell) except -1
    cdef bint has_bends(self, Py_ssize_t cell) noexcept
    cdef bint bends(self, Py_ssize_t cell, Py_ssize_t other) noexcept
    cdef list links(self, Disc disc, double x, double y, bint leaving, bint on_ground, double reach)
    cdef double line_cost(self, double x, double y, double end_x, double end_y) except? -1
    cdef double length(self, Py_ssize_t cell, int way) noexcept
    cdef double rate(self, Py_ssize_t cell, int way) noexcept
    cdef bint _is_straight(self, Py_ssize_t cell, Py_ssize_t other) noexcept
    cdef bint _find_bend(self, Py_ssize_t cell, Py_ssize_t other) noexcept
    cdef int _place(self, Py_ssize_t cell) except -1
    cdef bint _nudge(self, double centre_x, double centre_y) noexcept
