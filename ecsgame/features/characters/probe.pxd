cimport cython

from ecsgame.geometry.gap cimport Gap
from ecsgame.features.physics.area cimport Area
from ecsgame.features.physics.proxy cimport Proxy
from ecsgame.features.physics.roster cimport Roster

cdef double SINK, EXACT, SPARE, ONE_WAY_NORMAL, CLEAR
cdef int MOST_ADVANCES


@cython.final
cdef class Probe:
    cdef Roster roster
    cdef Gap gap
    cdef Area searched, wanted
    cdef list near
    cdef Proxy proxy, hit, ignored
    cdef double x, y, normal_x, normal_y, sunk_at, slack
    cdef bint dropping, forcing

    cdef int start(self, Proxy proxy, double x, double y) except -1
    cdef int cover(self, double x, double y) except -1
    cdef bint may_meet(self, Proxy other) except -1
    cdef double measure(self, Proxy other, double x, double y) noexcept
    cdef double sweep(self, double x, double y) except? -1
    cdef double sweep_against(self, Proxy other, double from_x, double from_y, double x, double y) noexcept
    cdef bint on_top_of(self, Proxy other) noexcept
    cdef void _want(self, double x, double y) noexcept
    cdef int _search(self) except -1
    cdef void _widen(self, double by) noexcept
