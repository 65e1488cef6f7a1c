cimport cython

from ecsgame.core.columns cimport grown
from ecsgame.core.motion cimport Numbers


@cython.final
cdef class Table:
    cdef readonly tuple required, optional, without
    cdef readonly list ids, columns
    cdef readonly Py_ssize_t vacant, changes, moves
    cdef readonly bint packed
    cdef public list journal
    cdef int[::1] slots, rows
    cdef bint indexed
    cdef tuple types, handles
    cdef dict entities
    cdef set late

    cpdef bint accepts(self, dict components) except -1
    cpdef append(self, object entity, dict components)
    cpdef update(self, object entity, dict components)
    cpdef vacate(self, object entity)
    cpdef settle(self)
    cpdef index_slots(self)
    cdef int _index(self, Py_ssize_t row) except -1
    cdef int _clear_slot(self, Py_ssize_t row) except -1
    cpdef Py_ssize_t row_of(self, object entity) except -2
    cdef object cell(self, Py_ssize_t column, object entity, dict components)
    cdef int _set_slot(self, Py_ssize_t row, dict components) except -1
    cdef _changed(self, object entity)
