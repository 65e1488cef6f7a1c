cimport cython
from libc.math cimport fabs

from ecsgame.geometry.gap cimport MISS, Gap, cast_circle
from ecsgame.geometry.hull cimport Hull
from ecsgame.geometry.manifold cimport Manifold
from ecsgame.features.physics.link cimport Link
from ecsgame.features.physics.proxy cimport HAIRLINE, Proxy

cdef double CONTACT_MARGIN, ONE_WAY_DEPTH, ONE_WAY_SLOPE
cdef int MOST_TURNS


@cython.final
cdef class NarrowPhase:
    cdef Gap gap
    cdef Manifold manifold

    cdef double meeting(self, Proxy a, Proxy b, double time, double dt) noexcept
    cdef bint near(self, Proxy a, Proxy b, double time) noexcept
    cdef void fit(self, Link link, double time, double dt) noexcept
    cdef bint passes_one_way(self, Link link) noexcept
    cdef double _cast(self, Proxy a, Proxy b, double time, double left, double x, double y) noexcept
    cdef void _place(self, Proxy a, Proxy b, double time) noexcept
