cimport cython
from libc.math cimport sqrt

from ecsgame.geometry.manifold cimport Manifold
from ecsgame.features.physics.motion cimport Motion
from ecsgame.features.physics.proxy cimport Proxy


@cython.final
cdef class Link:
    cdef readonly Proxy a, b
    cdef Link older_a, older_b
    cdef public bint pushes, ignored, ended
    cdef int count
    cdef public long long version
    cdef long long seen_at
    cdef double normal_x, normal_y
    cdef double[2] point_x, point_y
    cdef public tuple audience
    cdef bint skipped, moves_a, moves_b
    cdef int strikes
    cdef Link newer_a, newer_b
    cdef int[2] feature
    cdef double[2] separation, lever_a, lever_b, push
    cdef double rub_a, rub_b, grip, impulse, friction, restitution

    cdef int reset(self, Proxy a, Proxy b) except -1
    cdef Link older(self, Proxy party)
    cdef int attach(self, Proxy party) except -1
    cdef int detach(self, Proxy party) except -1
    cdef int _chain(self, Proxy party, Link newer, Link older) except -1
    cdef void mark(self, Manifold manifold, double x, double y) noexcept
    cdef void fit(self, Manifold manifold, double time) noexcept
    cdef int renew(self) except -1
    cdef bint solid(self) noexcept
    cdef double separation_at(self, int point, double time) noexcept
    cdef double closing(self, int point) noexcept
