cimport cython
from libc.math cimport ceil

from ecsgame.features.physics.indices cimport Indices
from ecsgame.features.physics.joints cimport Joint
from ecsgame.features.physics.solver_bodies cimport SolverBodies

cdef double EASY_RATIO
cdef int MOST_PASSES


@cython.final
cdef class JointGroups:
    cdef SolverBodies bodies
    cdef Indices parents, anchored
    cdef double[::1] mass, inverse_mass

    cdef int find(self, list joints) except -1
    cdef int passes(self, Joint joint) noexcept
