cimport cython

from ecsgame.features.physics.bodies cimport Bodies
from ecsgame.features.physics.rows cimport BodyRow
from ecsgame.features.physics.solver_bodies cimport SolverBodies

cdef int SPREAD


cdef class Joint:
    cdef readonly long long entity, entity_a, entity_b
    cdef readonly bint collide, ended
    cdef int row_a, row_b
    cdef readonly int index_a, index_b
    cdef public int batch_kind

    cpdef void prepare(self, SolverBodies bodies, double step) except *
    cpdef void warm_start(self, SolverBodies bodies) except *
    cpdef void solve(self, SolverBodies bodies, bint use_bias) except *
    cdef double tension(self, BodyRow body) noexcept


@cython.final
cdef class Joints:
    cdef Bodies bodies
    cdef dict by_entity, of_body
    cdef list to_wake, ordered
    cdef long long[::1] apart
    cdef readonly long long removals

    cpdef void add(self, Joint joint, bint wake) except *
    cpdef void remove(self, Joint joint) except *
    cdef int remove_all_of(self, BodyRow body) except -1
    cdef list take_changed(self)
    cdef list in_order(self)
    cdef bint keep_apart(self, BodyRow a, BodyRow b) except -1
    cdef int _hash_pairs(self) except -1
    cdef inline Py_ssize_t _find(self, long long a, long long b) noexcept


cdef long long _pair(long long a, long long b) noexcept
