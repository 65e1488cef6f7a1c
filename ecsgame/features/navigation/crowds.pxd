cimport cython
from libc.math cimport fabs, sqrt
from ecsgame.maths cimport cos, sin


@cython.final
@cython.no_gc
cdef class Crowd:
    cdef double[::1] xs, ys, widths, reaches, wanted_x, wanted_y, heading_x, heading_y
    cdef double[::1] push_x, push_y, blocked
    cdef int[::1] members, ranks, starts, ordered, near
    cdef Py_ssize_t count, capacity, side
    cdef double cell_size, per_pixel, dt

    cdef int begin(self, Py_ssize_t rows, double dt) except -1
    cdef int add(self, Py_ssize_t row, double x, double y, double wanted_x, double wanted_y, double width) except -1
    cdef int find_overlaps(self) except -1
    cdef void give_way(self, Py_ssize_t row, double speed) noexcept
    cdef int _sort(self) except -1
    cdef Py_ssize_t _cell(self, Py_ssize_t row) noexcept
    cdef long long _line(self, double place) noexcept
    cdef Py_ssize_t _scan(self, Py_ssize_t row, Py_ssize_t first, Py_ssize_t last, Py_ssize_t found) noexcept
    cdef void _part(self, Py_ssize_t a, Py_ssize_t b) noexcept
