cimport cython

from ecsgame.core.exclusive cimport Exclusive


@cython.final
cdef class Lifetime(Exclusive):
    cdef public object duration
    cdef public long long elapsed
