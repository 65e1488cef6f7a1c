cimport cython

from ecsgame.features.physics.aabb cimport Aabb
from ecsgame.features.physics.broad_phase cimport BroadPhase
from ecsgame.features.physics.cache cimport fetch_contacts, fetch_shape
from ecsgame.features.physics.contacts cimport Contacts
from ecsgame.features.physics.events cimport Events
from ecsgame.features.physics.impact_queue cimport ImpactQueue
from ecsgame.features.physics.indices cimport Indices
from ecsgame.features.physics.islands cimport Island, Islands
from ecsgame.features.physics.limits cimport MOST_CONTACTS
from ecsgame.features.physics.motion cimport Motion
from ecsgame.features.physics.narrow_phase cimport NarrowPhase, closing_speed, separation_at
from ecsgame.features.physics.pairs cimport Pairs
from ecsgame.features.physics.restitution cimport Restitution, slowest_impact
from ecsgame.features.physics.rows cimport BodyRow, ContactRow, ShapeRow
from ecsgame.features.physics.tables cimport Tables

cdef int MOST_IMPACTS, MOST_MEETINGS


@cython.final
cdef class Impacts:
    cdef Motion motion
    cdef Events events
    cdef Islands islands
    cdef Tables tables
    cdef BroadPhase broad_phase
    cdef Contacts contacts
    cdef NarrowPhase narrow_phase
    cdef Restitution restitution
    cdef ImpactQueue queue
    cdef Aabb box
    cdef double time

    cdef int queue_new_pairs(self) except -1
    cdef int resolve(self) except -1
    cdef double _queue_meeting(self, ShapeRow a, ShapeRow b) except? -2
    cdef int _queue_impact(self, ContactRow contact) except -1
    cdef void _begin(self, ShapeRow a, ShapeRow b, int index) except *
    cdef int _announce_all(self, list indices) except -1
    cdef int _announce(self, ContactRow contact) except -1
    cdef bint _show(self, BodyRow body) except -1
    cdef int _wake(self, BodyRow body) except -1
    cdef bint _bounce(self, ContactRow contact) except -1
    cdef int _look_again(self, BodyRow body) except -1


cdef object _too_many_meetings(long long entity)
