cimport cython


@cython.final
cdef class DrawOrder:
    cdef double[::1] keys
    cdef int[::1] items, spare, starts
    cdef Py_ssize_t capacity
    cdef readonly Py_ssize_t count

    cpdef reserve(self, Py_ssize_t capacity)
    cpdef set_key(self, Py_ssize_t item, bint hud, double z, double sequence)
    cpdef sort(self, Py_ssize_t count)
    cpdef Py_ssize_t item_at(self, Py_ssize_t place) noexcept
    cdef inline bint _before(self, Py_ssize_t a, Py_ssize_t b) noexcept
    cdef void _merge(self, Py_ssize_t start, Py_ssize_t middle, Py_ssize_t end) noexcept
