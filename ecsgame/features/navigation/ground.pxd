cimport cython
from libc.math cimport INFINITY, floor


@cython.final
cdef class Patch:
    cdef readonly object state, given
    cdef public Py_ssize_t changes_seen
    cdef object layout
    cdef double[::1] costs
    cdef double x, y, width, height
    cdef Py_ssize_t first_column, first_row, columns, rows
    cdef bint square, has_costs

    cdef double cost_at(self, double x, double y) except? -1


@cython.final
cdef class Ground:
    cdef readonly list patches
    cdef readonly tuple area
    cdef double left, top, right, bottom, cheapest
    cdef readonly bint even

    cdef double cost_at(self, double x, double y) except? -1
