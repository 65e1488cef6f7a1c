cimport cython

from ecsgame.core.columns cimport grown
from ecsgame.features.physics.aabb cimport Aabb
from ecsgame.features.physics.grid cimport Grid, Level

cdef int MOST_PAIRS, BULK


@cython.final
cdef class Pairs:
    cdef int[::1] items
    cdef readonly Py_ssize_t count
    cdef Aabb box

    cdef int add_among(self, Grid grid) except -1
    cdef int add_across(self, Grid first, Grid second) except -1
    cdef void drop_marked(self, Py_ssize_t start, Py_ssize_t stop) noexcept
    cdef int _add_found(self, int item, Grid grid, int found) except -1
    cdef int _add_by_searching(self, Grid grid, Level level, Level other) except -1
    cdef int _add_by_cell(self, Grid grid, Level level) except -1
    cdef void _list_run(self, Py_ssize_t at, int entry, int start, int length) noexcept
    cdef void _keep_overlapping(self, Grid grid, Py_ssize_t listed) noexcept
    cdef int _make_room(self, Py_ssize_t more) except -1
    cdef int _refuse_too_many(self) except -1
