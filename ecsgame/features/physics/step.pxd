cimport cython

from ecsgame.features.physics.bodies cimport Bodies
from ecsgame.features.physics.cache cimport fetch_bodies, fetch_contacts_and_shapes
from ecsgame.features.physics.contacts cimport Contacts
from ecsgame.features.physics.continuous cimport Continuous
from ecsgame.features.physics.events cimport Events
from ecsgame.features.physics.impacts cimport Impacts
from ecsgame.features.physics.indices cimport Indices
from ecsgame.features.physics.islands cimport Islands
from ecsgame.features.physics.motion cimport Motion
from ecsgame.features.physics.narrow_phase cimport NarrowPhase
from ecsgame.features.physics.solver cimport Solver
from ecsgame.features.physics.tables cimport Tables


@cython.final
cdef class PhysicsStep:
    cdef Motion motion
    cdef Events events
    cdef Islands islands
    cdef Tables tables
    cdef Bodies bodies
    cdef Contacts contacts
    cdef NarrowPhase narrow_phase
    cdef readonly Impacts impacts
    cdef readonly Solver solver
    cdef Continuous continuous
    cdef object conditions
    cdef int greeted_version

    cdef int run(self, double dt, object gravity, bint may_sleep) except -1
    cdef int sync(self) except -1
    cdef int follow_listeners(self) except -1
    cdef int end_contacts_of_removed(self) except -1
    cdef int _set_conditions(self, double dt, object gravity, bint may_sleep) except -1
    cdef int _start_bodies(self) except -1
    cdef int _update_contacts(self, double dt) except -1
    cdef int _finish_bodies(self, double dt) except -1
    cdef int _begin_sleeping_contacts(self) except -1
