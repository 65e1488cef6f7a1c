cimport cython

from ecsgame.core.store cimport Store
from ecsgame.core.tables cimport Table


@cython.final
cdef class Cursor:
    cdef Table table
    cdef list rows
    cdef Py_ssize_t row, end, moves
    cdef object newest, visited

    cdef start(self, Table table, object newest)
    cdef find_place(self)


cdef class Rows:
    cdef Store _store
    cdef Table _table
