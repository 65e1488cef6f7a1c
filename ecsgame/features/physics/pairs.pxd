cimport cython


@cython.final
cdef class Pairs:
    cdef int[::1] slots
    cdef Py_ssize_t count

    cdef int add(self, int first, int second) except -1
    cdef void drop_marked(self, Py_ssize_t start, Py_ssize_t stop) noexcept
    cdef int refuse_too_many(self) except -1
    cdef int make_room(self, Py_ssize_t more) except -1
