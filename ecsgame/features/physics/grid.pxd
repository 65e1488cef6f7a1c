cimport cython

from ecsgame.core.columns cimport grown
from ecsgame.features.physics.aabb cimport Aabb
from ecsgame.features.physics.indices cimport Indices

cdef int FEW
cdef double MOST_CELLS, NOWHERE


@cython.final
cdef class Level:
    cdef int count, first_cell, columns, rows, column_mask, row_mask
    cdef bint wraps
    cdef double left, top, right, bottom, width, height, per_x, per_y

    cdef void clear(self) noexcept
    cdef int lay_out(self, int first_cell) except -1
    cdef int cell(self, double x, double y) except -1
    cdef long long column(self, double x) noexcept
    cdef long long row(self, double y) noexcept
    cdef void _fold(self, double across, double down) noexcept


@cython.final
cdef class Grid:
    cdef int count, ordered, removed
    cdef long long scanned
    cdef list levels, used
    cdef double[::1] boxes, spare_boxes
    cdef int[::1] items, spare, handles, found, cells, order, starts
    cdef Indices entry_of_handle, free_handles

    cdef int clear(self) except -1
    cdef int add(self, int item, Aabb box) except -1
    cdef int insert(self, int item, Aabb box) except -1
    cdef int move(self, int handle, Aabb box) except -1
    cdef int remove(self, int handle) except -1
    cdef void get(self, Py_ssize_t entry, Aabb box) noexcept
    cdef int search(self, Aabb box) except -1
    cdef int expect(self, long long searches) except -1
    cdef int search_level(self, Level level, Aabb box, int first, int found) noexcept
    cdef int sort(self) except -1
    cdef void _put(self, Py_ssize_t entry, Aabb box) noexcept
    cdef int _grow(self) except -1
    cdef int _drop_removed(self) except -1
    cdef int _rearrange(self) except -1
    cdef int _find_cells(self) except -1
    cdef int _sort_into_levels(self) except -1
    cdef Py_ssize_t _take_run(self, Py_ssize_t start) except -1
    cdef int _scan(self, Py_ssize_t start, Py_ssize_t stop, Aabb box, int found) noexcept
