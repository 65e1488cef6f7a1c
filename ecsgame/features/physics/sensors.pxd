cimport cython

from ecsgame.features.physics.aabb cimport Aabb
from ecsgame.features.physics.bodies cimport Bodies
from ecsgame.features.physics.broad_phase cimport BroadPhase
from ecsgame.features.physics.cache cimport fetch_bodies, fetch_pairs, fetch_shape
from ecsgame.features.physics.contacts cimport Contacts
from ecsgame.features.physics.events cimport Events
from ecsgame.features.physics.impact_queue cimport ImpactQueue
from ecsgame.features.physics.limits cimport MOST_CONTACTS
from ecsgame.features.physics.narrow_phase cimport copy_points
from ecsgame.features.physics.pairs cimport Pairs
from ecsgame.features.physics.rows cimport ContactRow, ShapeRow
from ecsgame.features.physics.sweeps cimport Sweeps
from ecsgame.features.physics.tables cimport Tables
from ecsgame.geometry.gap cimport MISS
from ecsgame.geometry.manifold cimport Manifold


@cython.final
cdef class Sensors:
    cdef Bodies bodies
    cdef Events events
    cdef Tables tables
    cdef BroadPhase broad_phase
    cdef Contacts contacts
    cdef Sweeps sweeps
    cdef ImpactQueue queue
    cdef Manifold manifold
    cdef Aabb box
    cdef dict moves, bumps

    cdef int run(self, double dt) except -1
    cdef int _cover_active(self, double dt, dict moves) except -1
    cdef int _queue_new_pairs(self) except -1
    cdef int _test(self, ShapeRow a, ShapeRow b) except -1
    cdef bint _wanted(self, ShapeRow a, ShapeRow b) except -1
    cdef int _queue_bumps(self, dict moves) except -1
    cdef bint _together(self, ShapeRow a, ShapeRow b) except -1
    cdef int _update_overlaps(self) except -1
    cdef bint _lasts(self, ContactRow contact) except -1
    cdef int _begin_queued(self) except -1
    cdef int _mark(self, ContactRow contact, double time) except -1
