cimport cython
from libc.math cimport cos, sin

from ecsgame.geometry.gap cimport MISS, Gap
from ecsgame.geometry.hull cimport Hull
from ecsgame.features.physics.area cimport Area
from ecsgame.features.physics.broad_phase cimport BroadPhase, Visitor
from ecsgame.features.physics.link cimport Link
from ecsgame.features.physics.links cimport Links
from ecsgame.features.physics.motion cimport Motion
from ecsgame.features.physics.proxy cimport POINT, Proxy


cdef class Backstop(Visitor):
    cdef BroadPhase broad_phase
    cdef Links links
    cdef Gap gap
    cdef Area area
    cdef double dt, time, x, y, span, move_x, move_y, fraction, end_x, end_y, turned_x, turned_y
    cdef long long stopper

    cdef int check(self, Proxy proxy, double dt) except -1
    cdef int visit(self, Proxy a, Proxy b) except -1
    cdef void _turn(self, double x, double y, double angle) noexcept
    cdef bint _stopped(self, Proxy proxy, double time, double x, double y) except -1
