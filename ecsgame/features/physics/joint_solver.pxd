cimport cython

from ecsgame.features.physics.contact_batch cimport LANES
from ecsgame.features.physics.joint_groups cimport MOST_PASSES, JointGroups
from ecsgame.features.physics.joints cimport Joint, Joints
from ecsgame.features.physics.solver_bodies cimport SolverBodies
from ecsgame.features.physics.tables cimport Tables

cdef int KINDS


cdef class JointBatch:
    cdef int kind
    cdef readonly int count, colour, passes

    cdef void add(self, Joint joint, SolverBodies bodies) except *
    cdef void prepare(self, SolverBodies bodies) noexcept
    cdef void warm_start(self, SolverBodies bodies) noexcept
    cdef void solve(self, SolverBodies bodies, bint use_bias) noexcept
    cdef void measure(self, SolverBodies bodies) noexcept
    cdef void end_sub_step(self, SolverBodies bodies) except *
    cdef void store(self) except *


@cython.final
cdef class JointSolver:
    cdef Joints joints
    cdef SolverBodies bodies
    cdef Tables tables
    cdef list single, batched, spare
    cdef readonly list batches
    cdef JointGroups groups
    cdef int most_passes
    cdef double[::1] tensions

    cdef bint gather(self) except -1
    cdef int prepare(self) except -1
    cdef int warm_start(self) except -1
    cdef int solve(self) except -1
    cdef int relax(self) except -1
    cdef int store(self) except -1
    cdef int _solve_again(self, bint use_bias) except -1
    cdef int _lend_inertia(self) except -1
    cdef int _fill_batches(self) except -1
    cdef JointBatch _start_batch(self, Joint joint, int colour, int passes)
