cimport cython
from libc.math cimport cos, fabs, sin

from ecsgame.features.physics.limits cimport FARTHEST, HAIRLINE
from ecsgame.features.physics.rows cimport BodyRow, ContactRow, ShapeRow
from ecsgame.features.physics.tables cimport Tables
from ecsgame.geometry.gap cimport MISS, Gap, cast_circle
from ecsgame.geometry.hull cimport Hull
from ecsgame.geometry.manifold cimport Manifold
from ecsgame.geometry.outline cimport Outline

cdef double CONTACT_MARGIN, ONE_WAY_DEPTH, ONE_WAY_SLOPE
cdef int MOST_TURNS


@cython.final
cdef class NarrowPhase:
    cdef Tables tables
    cdef Gap gap
    cdef Manifold manifold

    cdef double time_of_impact(self, ShapeRow a, ShapeRow b, double time, double dt) noexcept
    cdef bint near(self, ShapeRow a, ShapeRow b, double time) noexcept
    cdef void collide(self, ContactRow contact, double time, double dt) noexcept
    cdef bint passes_one_way(self, ContactRow contact) noexcept
    cdef void place(self, Hull hull, ShapeRow shape, BodyRow origin, double time) noexcept
    cdef double _cast(self, ShapeRow a, ShapeRow b, double time, double left, double x, double y) noexcept
    cdef void _place_both(self, ShapeRow a, ShapeRow b, double time) noexcept
    cdef void _take_manifold(self, ContactRow contact, double time) noexcept


cdef void copy_points(ContactRow contact, Manifold manifold, double x, double y) noexcept
cdef double separation_at(ContactRow contact, int point, double time) noexcept
cdef double closing_speed(ContactRow contact, int point) noexcept
