cimport cython

from ecsgame.core.columns cimport grown


@cython.final
cdef class Indices:
    cdef int[::1] items
    cdef readonly int count

    cdef int append(self, int number) except -1
    cdef int pop(self) except -1
    cdef int reserve(self, Py_ssize_t size) except -1
    cdef int root(self, int index) noexcept
    cdef list to_list(self)
