from ecsgame.features.physics.indices cimport Indices
from ecsgame.features.physics.rows cimport BodyRow
from ecsgame.features.physics.solver_bodies cimport SolverBodies
from ecsgame.features.physics.tables cimport Tables

cdef double MOST_RATIO, LENT_RATIO, RESTING_SLOPE


cdef int lend_mass(Tables tables, Indices pressing, SolverBodies bodies) except -1
cdef object _stacking(Tables tables, Indices pressing)
cdef int _lend(BodyRow body, double inverse_mass, SolverBodies bodies) except -1
