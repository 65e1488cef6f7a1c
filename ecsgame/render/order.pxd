cimport cython

from ecsgame.core.columns cimport Columns
from ecsgame.core.tables cimport Table
from ecsgame.render.layers cimport Layer
from ecsgame.render.prefetch cimport prefetch_row


@cython.final
cdef class DrawOrder:
    cdef double[::1] keys
    cdef unsigned char[::1] on_hud
    cdef int[::1] items, spare, starts
    cdef Py_ssize_t count, capacity, added, first_hud
    cdef list by_y
    cdef bint stale, shuffled, anchored

    cdef int begin(self, Py_ssize_t count) except -1
    cdef bint add(self, Table table, Columns columns, list layers, list huds) except -1
    cdef void add_last(self, bint hud, double z) noexcept
    cdef void keep(self, Py_ssize_t rows) noexcept
    cdef int sort(self) except -1
    cdef Py_ssize_t consecutive(self, Py_ssize_t place, Py_ssize_t most) noexcept
    cdef inline void _set(self, Py_ssize_t item, bint hud, double z, double sequence) noexcept
    cdef int _survey(self) except -1
    cdef inline bint _before(self, Py_ssize_t a, Py_ssize_t b) noexcept
    cdef void _merge(self, Py_ssize_t start, Py_ssize_t middle, Py_ssize_t end) noexcept


cdef long long entity_in(Table table, Columns columns, Py_ssize_t row) except -1
