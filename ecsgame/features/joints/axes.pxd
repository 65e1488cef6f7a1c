cimport cython

from ecsgame.core.wide cimport wide_void
from ecsgame.features.joints.constraints cimport FAR, Axis

cdef double STIFFNESS


@cython.final
cdef class Axes:
    cdef Py_ssize_t count
    cdef bint used, any_spring, any_motor, any_limit
    cdef double[16] x, y, lever_a, lever_b, value, mass, inverse_mass, speed, change, spring, motor, low, high
    cdef double[16] lower, upper, lock, motor_speed, strength, omega, damping, load, rest_low, rest_high

    cdef void clear(self) noexcept
    cdef void add(self, Axis axis) noexcept
    cdef void store(self, Py_ssize_t i, Axis axis) noexcept
    cdef bint is_driven(self, Py_ssize_t i) noexcept
    cdef wide_void solve(self, double step, bint use_bias, double softness) noexcept
    cdef inline void _solve_springs(self, double step) noexcept
    cdef inline void _solve_motors(self, double step) noexcept
    cdef inline void _solve_limits(self, double rate, double stiffness, double kept) noexcept
    cdef inline void _push(self, Py_ssize_t i, double impulse) noexcept


cdef double drag_of(double turn, double damping, double ratio) noexcept
