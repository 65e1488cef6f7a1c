cimport cython

from ecsgame.components.exclusive cimport Exclusive


@cython.final
cdef class Layer(Exclusive):
    cdef public double z
    cdef public long long sequence
