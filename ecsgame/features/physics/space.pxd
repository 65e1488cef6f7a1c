cimport cython

from ecsgame.features.physics.bodies cimport Bodies
from ecsgame.features.physics.broad_phase cimport BroadPhase
from ecsgame.features.physics.changes cimport Changes
from ecsgame.features.physics.contact cimport contact_of
from ecsgame.features.physics.contacts cimport Contacts
from ecsgame.features.physics.events cimport Events
from ecsgame.features.physics.islands cimport Islands
from ecsgame.features.physics.joints cimport Joints
from ecsgame.features.physics.motion cimport Motion
from ecsgame.features.physics.queries cimport Query
from ecsgame.features.physics.sensors cimport Sensors
from ecsgame.features.physics.shape_index cimport ShapeIndex
from ecsgame.features.physics.step cimport PhysicsStep
from ecsgame.features.physics.tables cimport Tables


@cython.final
cdef class Space:
    cdef readonly object world, listeners
    cdef Tables tables
    cdef Changes changes
    cdef readonly Bodies bodies
    cdef readonly Joints joints
    cdef readonly Contacts contacts
    cdef Events events
    cdef Motion motion
    cdef readonly Islands islands
    cdef readonly PhysicsStep step
    cdef readonly Sensors sensors
    cdef readonly ShapeIndex index
    cdef readonly Query query

    cpdef void sync(self) except *
    cpdef void solve(self, double dt, object driven) except *
    cpdef void report(self, double dt) except *
    cpdef void remove_despawned(self) except *
    cpdef void record_move(self, object entity, object path, double skin, object bumped) except *
    cpdef list contacts_of(self, object entity)
    cpdef bint has_contact(self, object entity, object others) except -1
    cpdef bint ignores(self, object a, object b) except -1
    cdef list _contact_rows(self, object entity)
    cdef int _raise_failure(self) except -1
