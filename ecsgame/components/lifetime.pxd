cimport cython

from ecsgame.components.exclusive cimport Exclusive


@cython.final
cdef class Lifetime(Exclusive):
    cdef public object duration
    cdef public long long elapsed
