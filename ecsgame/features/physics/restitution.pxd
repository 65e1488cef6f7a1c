cimport cython

from ecsgame.features.physics.motion cimport Motion
from ecsgame.features.physics.narrow_phase cimport separation_at
from ecsgame.features.physics.rows cimport ContactRow

cdef double SETTLING_TICKS, SLOWEST, FLUSH


@cython.final
cdef class Restitution:
    cdef Motion motion
    cdef double inverse_mass, inverse_inertia_a, inverse_inertia_b, speed_x, speed_y, first, second

    cdef bint apply(self, ContactRow contact, double time) except -1
    cdef double _approach(self, ContactRow contact, int point) noexcept
    cdef double _response(self, ContactRow contact, int first, int second) noexcept
    cdef int _stop_both(self, ContactRow contact) except -1
    cdef int _deliver(self, ContactRow contact, double time) except -1


cdef double slowest_impact(ContactRow contact, double dt) noexcept
