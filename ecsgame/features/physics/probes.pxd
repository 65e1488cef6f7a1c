cimport cython
from libc.math cimport cos, fabs, sin, sqrt

from ecsgame.geometry.gap cimport MISS, TOUCH, Gap
from ecsgame.geometry.hull cimport Hull
from ecsgame.geometry.manifold cimport Manifold
from ecsgame.geometry.outline cimport Outline
from ecsgame.features.physics.area cimport Area
from ecsgame.features.physics.broad_phase cimport BroadPhase
from ecsgame.features.physics.proxy cimport FARTHEST, RADIANS, Proxy
from ecsgame.features.physics.roster cimport Roster

cdef double FIRST_REACH


@cython.final
cdef class Probe:
    cdef Roster roster
    cdef Gap gap
    cdef Manifold manifold
    cdef Area area
    cdef Outline outline
    cdef double x, y, cosine, sine, reach
    cdef long long mask
    cdef object tag, skip
    cdef bint sensors

    cdef list _near(self, double x, double y, double move_x, double move_y, double padding)
    cdef void _place(self, Proxy proxy) noexcept
    cdef object _hit(self, Proxy proxy, double fraction)
    cdef object _cast_at(self, Proxy proxy, double x, double y, double skin, bint from_inside)
