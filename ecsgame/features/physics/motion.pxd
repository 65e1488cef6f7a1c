cimport cython


@cython.final
@cython.no_gc
cdef class Motion:
    cdef double travel_x, travel_y, shift_x, shift_y, clock
    cdef double velocity_x, velocity_y, spin, turn
    cdef double acceleration_x, acceleration_y, pull
    cdef double inverse_mass, inverse_inertia
    cdef double seen_x, seen_y, seen_spin, bend_x, bend_y
    cdef int deflections, slot
    cdef long long leaving
    cdef bint squeezed
    cdef double arm_x, arm_y

    cdef void start(self, double x, double y, double spin, double dt) noexcept
    cdef void deflect(self, double x, double y, double spin, double time) noexcept
    cdef void coast(self, double dt) noexcept
