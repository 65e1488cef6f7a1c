cimport cython

from ecsgame.geometry.gap cimport Gap
from ecsgame.features.physics.aabb cimport PADDING, Aabb
from ecsgame.features.physics.shape_index cimport PlacedShape, ShapeIndex

cdef double SINK, EXACT, SPARE, ONE_WAY_NORMAL, CLEAR
cdef int MOST_ADVANCES


@cython.final
cdef class Probe:
    cdef ShapeIndex index
    cdef Gap gap
    cdef Aabb searched, wanted, extent
    cdef list near, vehicle
    cdef PlacedShape shape, hit, ignored
    cdef double x, y, normal_x, normal_y, sunk_at
    cdef bint dropping, forcing, riding

    cdef int start(self, PlacedShape shape, double x, double y) except -1
    cdef int cover(self, double x, double y) except -1
    cdef bint may_meet(self, PlacedShape other) except -1
    cdef double measure(self, PlacedShape other, double x, double y) noexcept
    cdef double sweep(self, double x, double y) except? -1
    cdef double sweep_against(self, PlacedShape other, double from_x, double from_y, double x, double y) noexcept
    cdef bint on_top_of(self, PlacedShape other) noexcept
    cdef void _select(self, PlacedShape part) noexcept
    cdef double _measure_part(self, PlacedShape other, double x, double y) noexcept
    cdef double _sweep_part(self, PlacedShape other, double from_x, double from_y, double x, double y) noexcept
    cdef void _want(self, double x, double y) noexcept
    cdef int _search(self) except -1
