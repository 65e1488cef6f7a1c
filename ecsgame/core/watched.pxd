cimport cython
from cpython.object cimport PyObject_GenericSetAttr


@cython.final
cdef class Writes:
    cdef long long count


cdef Writes WRITES


cdef class Watched:
    cdef bint _watched


cdef int write(Watched component, object name, object value) except -1
cdef void notice(Watched component) noexcept
