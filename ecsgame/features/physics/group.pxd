cimport cython


@cython.final
cdef class Group:
    cdef readonly Py_ssize_t number
    cdef readonly long long category, collision, contact
    cdef readonly bint dynamic, sensor, mixed
    cdef readonly frozenset tags
    cdef public bint pushes, reports
