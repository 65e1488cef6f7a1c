cimport cython

from ecsgame.features.physics.bodies cimport Bodies
from ecsgame.features.physics.link cimport Link
from ecsgame.features.physics.motion cimport Motion

cdef double SETTLING_TICKS, SLOWEST, FLUSH

cdef double slowest_impact(double pull, double dt, int strikes) noexcept


@cython.final
cdef class Strike:
    cdef Bodies bodies
    cdef double mass_a, mass_b, inertia_a, inertia_b, speed_x, speed_y
    cdef double push[2]

    cdef double threshold(self, Link link) noexcept
    cdef bint apply(self, Link link, double time) except -1
    cdef double _approach(self, Link link, int point) noexcept
    cdef double _response(self, Link link, int first, int second) noexcept
    cdef void _stop_both(self, Link link) noexcept
    cdef int _deliver(self, Link link, double time) except -1
