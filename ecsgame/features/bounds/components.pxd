cimport cython


@cython.final
cdef class Bounds:
    cdef public object mode, left, top, right, bottom
    cdef public double margin
