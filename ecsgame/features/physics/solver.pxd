cimport cython
from libc.math cimport sqrt

from ecsgame.features.physics.cache cimport fetch_contacts
from ecsgame.features.physics.contact_batch cimport LANES, ContactBatch
from ecsgame.features.physics.contacts cimport Contacts
from ecsgame.features.physics.indices cimport Indices
from ecsgame.features.physics.joint_solver cimport JointSolver
from ecsgame.features.physics.limits cimport MOST_CONTACTS
from ecsgame.features.physics.mass_ratio cimport lend_mass
from ecsgame.features.physics.narrow_phase cimport separation_at
from ecsgame.features.physics.rows cimport ContactRow
from ecsgame.features.physics.solver_bodies cimport SolverBodies
from ecsgame.features.physics.tables cimport Tables

cdef int SUB_STEPS, CROWDED
cdef double STIFFEST, DAMPING_RATIO


@cython.final
cdef class Solver:
    cdef Contacts contacts
    cdef Tables tables
    cdef SolverBodies bodies
    cdef Indices pressing
    cdef readonly JointSolver joints
    cdef list spare
    cdef readonly list batches
    cdef double[::1] stiffness, softness

    cdef int solve(self, double dt, bint refusing) except -1
    cdef int _gather_contacts(self, double dt, bint refusing) except -1
    cdef int _tune_springs(self) except -1
    cdef int _colour_contacts(self) except -1
    cdef int _prepare(self) except -1
    cdef int _warm_start(self) except -1
    cdef int _solve_with_bias(self) except -1
    cdef int _relax(self) except -1


cdef bint _presses(ContactRow contact, double dt) except -1
