cimport cython


@cython.final
cdef class Unions:
    cdef int[::1] parents

    cdef int reset(self, Py_ssize_t count) except -1
    cdef int root(self, int number) noexcept
    cdef void join(self, int first, int second) noexcept
