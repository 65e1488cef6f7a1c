cimport cython

from ecsgame.core.exclusive cimport Exclusive


@cython.final
cdef class Layer(Exclusive):
    cdef public double z
    cdef public object sort
    cdef public long long sequence, anchor


@cython.final
cdef class Parallax:
    cdef public double x, y
