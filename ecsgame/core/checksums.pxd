cimport cython

from ecsgame.core.columns cimport Columns
from ecsgame.core.tables cimport Table


@cython.locals(x=double, y=double, slot=Py_ssize_t, row=Py_ssize_t, at=Py_ssize_t, numbers=double[::1])
cdef object _of_positions(Table table, Columns columns)


@cython.final
cdef class Flattener:
    cdef list numbers
    cdef dict plans, words
    cdef set visited

    cdef add_fields(self, object record, list plan, int depth)
    cdef add(self, object value, int depth)
    cdef object met_before(self, object value)
    cdef object word(self, object text)
