cimport cython
from libc.math cimport fabs, sqrt

from ecsgame.features.physics.joints cimport Joint, Joints
from ecsgame.features.physics.rows cimport BodyRow
from ecsgame.features.physics.solver_bodies cimport SolverBodies
from ecsgame.features.physics.tables cimport Tables
from ecsgame.maths cimport cos, sin

cdef double RADIANS, UNLIMITED, STIFFNESS, SOFTNESS


@cython.final
cdef class Axis:
    cdef public bint used
    cdef bint limited
    cdef double x, y, lever_a, lever_b, value, mass, inverse_mass, spring, motor, low, high
    cdef double lower, upper, speed, strength, omega, damping, load
    cdef public double rest_low, rest_high

    cdef inline double impulse(self) noexcept
    cdef inline double solve(self, double speed, double step, bint use_bias) noexcept
    cdef double _solve_spring(self, double speed, double step) noexcept
    cdef inline double _solve_motor(self, double speed, double step) noexcept
    cdef inline void _solve_limits(self, double speed, double step, bint use_bias) noexcept
    cdef inline double _stop(self, double impulse, double room, double speed, double step, bint use_bias) noexcept
    cdef inline double _hold(self, double impulse, double error, double speed, double step, bint use_bias) noexcept


@cython.final
cdef class Arm:
    cdef int at
    cdef double x, y, inverse_mass, inverse_inertia, start_x, start_y, centre_x, centre_y
    cdef double cosine, sine, turn_cosine, turn_sine
    cdef public double local_x, local_y

    cdef void prepare(self, BodyRow body, int index, SolverBodies bodies) noexcept
    cdef inline void turn_by(self, double angle) noexcept


cdef class Constraint(Joint):
    cdef readonly bint given_way
    cdef readonly Arm first, second
    cdef readonly Axis along, across, turning
    cdef double point_x, point_y, push_x, push_y, twist_a, twist_b, gap_x, gap_y, angle, start_angle, step
    cdef readonly double sum_x, sum_y, sum_torque
    cdef public double most_force, most_torque, dt
    cdef double axis_x, axis_y, reference
    cdef readonly object component
    cdef readonly dict fields
    cdef public dict seen
    cdef Tables tables
    cdef list broken

    cpdef void prepare(self, SolverBodies bodies, double step) except *
    cpdef void warm_start(self, SolverBodies bodies) except *
    cpdef void solve(self, SolverBodies bodies, bint use_bias) except *
    cdef void _measure(self) noexcept
    cdef void _solve(self, SolverBodies bodies, bint use_bias) noexcept
    @cython.final
    cdef inline void _locate(self, SolverBodies bodies) noexcept
    @cython.final
    cdef inline void _add_up(self) noexcept
    @cython.final
    cdef inline void _add(self, Axis axis) noexcept
    @cython.final
    cdef inline int _bear(self, SolverBodies bodies) except -1
    @cython.final
    cdef inline void _apply(self, SolverBodies bodies, double x, double y, double twist_a, double twist_b) noexcept
    @cython.final
    cdef inline void _solve_axis(self, SolverBodies bodies, Axis axis, bint use_bias) noexcept
    @cython.final
    cdef inline double _coupling(self, Axis one, Axis other) noexcept
    @cython.final
    cdef inline void _weigh(self, Axis axis) noexcept


cdef class Pin(Constraint):
    cdef double mass_xx, mass_xy, mass_yy

    cdef void _measure(self) noexcept
    cdef void _solve(self, SolverBodies bodies, bint use_bias) noexcept
    @cython.final
    cdef inline void _pull(self, SolverBodies bodies, double drag, double rate, double forgotten, double share) noexcept
    @cython.final
    cdef inline void _push(self, SolverBodies bodies, double x, double y) noexcept


cdef class Target(Pin):
    cdef void _solve(self, SolverBodies bodies, bint use_bias) noexcept


cdef class Distance(Constraint):
    cdef void _measure(self) noexcept
    cdef void _solve(self, SolverBodies bodies, bint use_bias) noexcept


cdef class Rail(Constraint):
    cdef void _measure(self) noexcept
    cdef void _solve(self, SolverBodies bodies, bint use_bias) noexcept
    cdef void _aim(self, Axis axis, double x, double y) noexcept
    cdef void _decouple(self, Axis axis, Axis locked) noexcept


cdef double _drag(double turn, double damping, double ratio) noexcept
cdef bint _driven(Axis axis) noexcept
cdef double _share(double part, double whole) noexcept
