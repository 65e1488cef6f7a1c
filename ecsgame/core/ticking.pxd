cimport cython

from ecsgame.core.store cimport Store


@cython.final
cdef class ScheduledCall:
    cdef readonly object system, name, run
    cdef public bint removed
    cdef tuple awaits
    cdef bint waiting
    cdef Py_ssize_t kinds_seen

    cdef bint still_waits(self, dict kinds) except -1
