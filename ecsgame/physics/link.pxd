cimport cython
from libc.math cimport sqrt

from ecsgame.geometry.manifold cimport Manifold
from ecsgame.physics.motion cimport Motion
from ecsgame.physics.proxy cimport Proxy


@cython.final
cdef class Link:
    cdef readonly Proxy a, b
    cdef public bint pushes, ignored, ended
    cdef bint skipped, moves_a, moves_b
    cdef int count, strikes
    cdef int feature[2]
    cdef double normal_x, normal_y
    cdef double separation[2]
    cdef double lever_a[2]
    cdef double lever_b[2]
    cdef double push[2]
    cdef double rub_a, rub_b, grip, impulse, friction, restitution
    cdef double point_x[2]
    cdef double point_y[2]
    cdef public tuple audience
    cdef public long long version
    cdef Py_ssize_t slot_a, slot_b

    cdef int reset(self, Proxy a, Proxy b) except -1
    cdef void mark(self, Manifold manifold, double x, double y) noexcept
    cdef void fit(self, Manifold manifold, double time) noexcept
    cdef int renew(self) except -1
    cdef bint solid(self) noexcept
    cdef double separation_at(self, int point, double time) noexcept
    cdef double closing(self, int point) noexcept
