cimport cython
from libc.math cimport fabs

from ecsgame.features.physics.cache cimport fetch_pairs
from ecsgame.features.physics.indices cimport Indices
from ecsgame.features.physics.limits cimport FARTHEST, HAIRLINE, RADIANS
from ecsgame.features.physics.pairs cimport Pairs
from ecsgame.features.physics.rows cimport BodyRow, ContactRow, ShapeRow
from ecsgame.features.physics.tables cimport Tables
from ecsgame.geometry.gap cimport LEAST_BLOCKED, MISS, Gap, cast_circle
from ecsgame.geometry.hull cimport Hull
from ecsgame.geometry.manifold cimport Manifold
from ecsgame.geometry.outline cimport Outline
from ecsgame.maths cimport cos, sin

cdef double CONTACT_MARGIN, ONE_WAY_DEPTH, ONE_WAY_SLOPE, RECYCLING_DISTANCE, CLEARANCE
cdef int MOST_TURNS


@cython.final
cdef class NarrowPhase:
    cdef Tables tables
    cdef Gap gap
    cdef Manifold manifold

    cdef void sift_pairs(self, Pairs pairs, double dt) noexcept
    cdef void sift_found(self, ShapeRow shape, Indices found, double time, double dt) noexcept
    cdef double time_of_impact(self, ShapeRow a, ShapeRow b, double time, double dt) noexcept
    cdef bint near(self, ShapeRow a, ShapeRow b, double time) noexcept
    cdef bint update(self, ContactRow contact, double dt) noexcept
    cdef void collide(self, ContactRow contact, double time, double dt) noexcept
    cdef bint passes_one_way(self, ContactRow contact) noexcept
    cdef void place(self, Hull hull, ShapeRow shape, BodyRow origin, double time) noexcept
    cdef inline bint _may_meet(self, ShapeRow a, ShapeRow b, double time, double dt) noexcept
    cdef bint _recycle(self, ContactRow contact, double dt) noexcept
    cdef double _cast(self, ShapeRow a, ShapeRow b, double time, double left, double x, double y) noexcept
    cdef void _place_both(self, ShapeRow a, ShapeRow b, double time) noexcept
    cdef void _take_manifold(self, ContactRow contact, double time) noexcept


cdef bint _are_balls(ShapeRow a, ShapeRow b) noexcept
cdef void copy_points(ContactRow contact, Manifold manifold, double x, double y) noexcept
cdef double separation_at(ContactRow contact, int point, double time) noexcept
cdef double closing_speed(ContactRow contact, int point) noexcept
