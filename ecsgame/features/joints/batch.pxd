cimport cython
from libc.math cimport fabs, sqrt

from ecsgame.core.wide cimport wide_void
from ecsgame.features.joints.axes cimport Axes
from ecsgame.features.joints.constraints cimport FAR, Constraint
from ecsgame.features.physics.joint_solver cimport JointBatch
from ecsgame.features.physics.joints cimport Joint
from ecsgame.features.physics.limits cimport RADIANS
from ecsgame.features.physics.rows cimport BodyRow
from ecsgame.features.physics.solver_bodies cimport SolverBodies
from ecsgame.maths cimport cos, sin

cdef double SOFTNESS, SMALL_TURN


@cython.final
cdef class Arms:
    cdef Py_ssize_t count
    cdef int[16] at
    cdef double[16] x, y, inverse_mass, inverse_inertia, velocity_x, velocity_y, spin, moved_x, moved_y, turned
    cdef double[16] start_x, start_y, centre_x, centre_y, cosine, sine, turn_cosine, turn_sine

    cdef inline void add(self, BodyRow body, double x, double y, SolverBodies bodies) noexcept
    cdef wide_void follow(self, SolverBodies bodies) noexcept
    cdef inline void gather(self, SolverBodies bodies) noexcept
    cdef inline void scatter(self, SolverBodies bodies) noexcept
    cdef inline void push(self, Py_ssize_t i, double x, double y, double twist) noexcept


cdef class ConstraintBatch(JointBatch):
    cdef list constraints
    cdef Arms a, b
    cdef Axes along, across, turning
    cdef bint breakable
    cdef double softness
    cdef double[16] gap_x, gap_y, angle, start_angle, point_x, point_y, push_x, push_y, twist_a, twist_b, torque
    cdef double[16] sum_x, sum_y, sum_torque, most_push, most_torque

    cdef void add(self, Joint joint, SolverBodies bodies) except *
    cdef void prepare(self, SolverBodies bodies) noexcept
    cdef void warm_start(self, SolverBodies bodies) noexcept
    cdef void solve(self, SolverBodies bodies, bint use_bias) noexcept
    cdef void measure(self, SolverBodies bodies) noexcept
    cdef void end_sub_step(self, SolverBodies bodies) except *
    cdef void store(self) except *
    cdef void add_axes(self, Constraint constraint) noexcept
    cdef wide_void aim_axes(self) noexcept
    cdef wide_void solve_axes(self, double step, bint use_bias) noexcept
    @cython.final
    cdef wide_void weigh(self, Axes axes) noexcept
    @cython.final
    cdef wide_void solve_along(self, Axes axes, double step, bint use_bias) noexcept
    @cython.final
    cdef wide_void push_anchors(self) noexcept
    @cython.final
    cdef wide_void _gather(self, SolverBodies bodies) noexcept
    @cython.final
    cdef void _scatter(self, SolverBodies bodies) noexcept
    @cython.final
    cdef wide_void _repeat(self) noexcept
    @cython.final
    cdef wide_void _find_gaps(self) noexcept
    @cython.final
    cdef wide_void _add_up(self) noexcept
    @cython.final
    cdef inline void _add(self, Axes axes, double torque) noexcept
    @cython.final
    cdef double _excess(self, Py_ssize_t i) noexcept
    @cython.final
    cdef int _break(self, Py_ssize_t i, double excess, SolverBodies bodies) except -1


cdef void _keep_awake(SolverBodies bodies, int index) noexcept
cdef double _share(double part, double whole) noexcept
