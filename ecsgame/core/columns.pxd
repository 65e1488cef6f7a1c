cimport cython

cpdef enum:
    POSITION = 1
    VELOCITY = 2
    ROTATION = 4
    COLLIDER = 8
    BODY = 16
    MOVED = 32
    PHYSICAL = 24


@cython.final
@cython.no_gc
cdef class Columns:
    cdef double[::1] x, y, velocity_x, velocity_y, angle, spin
    cdef long long[::1] entity
    cdef unsigned char[::1] has, marks
    cdef int[::1] marked
    cdef Py_ssize_t marked_count
    cdef readonly Py_ssize_t size, capacity
    cdef list free
    cdef object store

    cdef Py_ssize_t allocate(self, long long entity) except -1
    cdef int release(self, Py_ssize_t slot) except -1
    cdef int clear(self) except -1
    cdef int reserve(self, Py_ssize_t capacity) except -1
    cdef double first(self, Py_ssize_t slot, int kind) noexcept
    cdef double second(self, Py_ssize_t slot, int kind) noexcept
    cdef void put(self, Py_ssize_t slot, int kind, double first, double second) noexcept
    cdef void mark(self, Py_ssize_t slot, int bits) noexcept
    cdef void clear_marks(self) noexcept


cpdef object grown(str typecode, object numbers, Py_ssize_t length)
