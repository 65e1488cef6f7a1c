cimport cython

from ecsgame.core.store cimport Store


@cython.final
cdef class ScheduledCall:
    cdef readonly object system, name, run
    cdef public bint removed
    cdef tuple awaits, works_on
    cdef bint waiting
    cdef Py_ssize_t kinds_seen

    cdef bint is_idle(self, dict kinds) except -1
