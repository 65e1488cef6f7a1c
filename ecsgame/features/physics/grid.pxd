cimport cython

from ecsgame.core.prefetch cimport prefetch
from ecsgame.features.physics.area cimport Area

cdef int FEW
cdef double MOST_CELLS


@cython.final
cdef class Level:
    cdef int count, first_cell, columns, rows, column_mask, row_mask
    cdef bint wraps
    cdef double left, top, right, bottom, width, height, per_x, per_y

    cdef void clear(self) noexcept
    cdef int lay_out(self, int first_cell) noexcept
    cdef void _fold(self, double across, double down) noexcept
    cdef inline int cell(self, double x, double y) noexcept
    cdef inline long long column(self, double x) noexcept
    cdef inline long long row(self, double y) noexcept


@cython.final
cdef class Grid:
    cdef list proxies, levels, used
    cdef int count, searches
    cdef bint binned
    cdef double[::1] boxes, binned_boxes
    cdef int[::1] order, cells, starts, found, runs

    cdef int reset(self, list proxies) except -1
    cdef void put(self, Py_ssize_t slot, Area area) noexcept
    cdef void get(self, Py_ssize_t slot, Area area) noexcept
    cdef int search(self, Area area) except -1
    cdef int expect(self, int searches) except -1
    cdef void _place_in_one_level(self, Level level) noexcept
    cdef int bin(self) except -1
    cdef int _sort_into_levels(self) except -1
    cdef Py_ssize_t _take_run(self, Py_ssize_t start) except -1
    cdef int search_level(self, Level level, Area area, int first, int found) noexcept
    cdef inline int _scan(self, Py_ssize_t start, Py_ssize_t stop, Area area, int found) noexcept
    cdef inline bint _overlaps(self, Py_ssize_t i, double left, double top, double right, double bottom) noexcept
    cdef int _scan_all(self, Area area) noexcept
