cimport cython
from libc.math cimport fabs

from ecsgame.features.physics.proxy cimport Proxy

cdef double PADDING


@cython.final
cdef class Area:
    cdef double left, top, right, bottom

    cdef void set(self, double left, double top, double right, double bottom) noexcept
    cdef void around(self, Proxy proxy, double x, double y, double padding) noexcept
    cdef void stretch(self, double x, double y) noexcept
    cdef void ahead_of(self, Proxy proxy, double dt) noexcept
    cdef void ahead_of_both(self, Proxy a, Proxy b, double dt) noexcept
    cdef int behind(self, Proxy proxy) except -1
