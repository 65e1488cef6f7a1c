cimport cython

from ecsgame.features.physics.aabb cimport Aabb
from ecsgame.features.physics.broad_phase cimport BroadPhase
from ecsgame.features.physics.contacts cimport Contacts
from ecsgame.features.physics.indices cimport Indices
from ecsgame.features.physics.narrow_phase cimport NarrowPhase
from ecsgame.features.physics.rows cimport BodyRow, ShapeRow
from ecsgame.features.physics.tables cimport Tables
from ecsgame.geometry.gap cimport MISS, Gap
from ecsgame.geometry.outline cimport POINT, Outline
from ecsgame.maths cimport cos, sin


@cython.final
cdef class Continuous:
    cdef BroadPhase broad_phase
    cdef Contacts contacts
    cdef Tables tables
    cdef NarrowPhase narrow_phase
    cdef Aabb box
    cdef double dt, time, x, y, span, move_x, move_y, fraction, end_x, end_y, turned_x, turned_y
    cdef long long stopper

    cdef int clamp(self, BodyRow body, double dt) except -1
    cdef bint _stopped_before_last_bend(self, BodyRow body) except -1
    cdef bint _stopped(self, BodyRow body, double time, double x, double y) except -1
    cdef bint _blocks(self, ShapeRow obstacle, ShapeRow shape) except -1
    cdef void _sweep(self, ShapeRow shape, ShapeRow obstacle) except *
    cdef void _turn(self, double x, double y, double angle) noexcept
