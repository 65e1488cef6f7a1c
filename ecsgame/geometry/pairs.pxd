cimport cython
from libc.math cimport floor


@cython.final
cdef class PointGrid:
    cdef double[::1] x, y
    cdef long long[::1] order, starts
    cdef long long mask, stride
    cdef double size

    cdef inline long long cell(self, double place) noexcept
    cdef inline long long bucket(self, double x, double y) noexcept
    @cython.locals(near_x=cython.double[::1], near_y=cython.double[::1], order=cython.longlong[::1])
    cpdef tuple search(
        self, double[::1] xs, double[::1] ys, double radius, bint same, Py_ssize_t row,
        long long[::1] firsts, long long[::1] seconds,
    )


@cython.locals(buckets=cython.longlong[::1])
cpdef sort_into(PointGrid grid, double[::1] xs, double[::1] ys)
