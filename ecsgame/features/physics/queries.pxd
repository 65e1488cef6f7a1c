cimport cython
from libc.math cimport fabs, sqrt

from ecsgame.features.physics.aabb cimport Aabb
from ecsgame.features.physics.limits cimport ALL_BITS, FARTHEST, RADIANS
from ecsgame.features.physics.shape_index cimport PlacedShape, ShapeIndex
from ecsgame.geometry.gap cimport MISS, TOUCH, Gap
from ecsgame.geometry.manifold cimport Manifold
from ecsgame.geometry.outline cimport Outline, Solid, solid_of
from ecsgame.geometry.shapes cimport Shape
from ecsgame.maths cimport cos, sin

cdef double FIRST_REACH


@cython.final
cdef class Query:
    cdef ShapeIndex index
    cdef Gap gap
    cdef Manifold manifold
    cdef Aabb box
    cdef double x, y, cosine, sine
    cdef list outlines
    cdef long long mask
    cdef object tag, ignore
    cdef bint sensors

    cpdef Query aim(
        self, Shape shape, object at, double angle, object mask, object tag, bint sensors, object ignore
    )
    cpdef list overlapping(self, bint just_one)
    cpdef object nearest(self, double within)
    cpdef object cast(self, object move)
    cdef object _cast_part(self, Outline outline, double x, double y)
    cdef list _near(self, Outline outline, double x, double y, double move_x, double move_y, double padding)
    cdef int _place(self, PlacedShape shape, Outline outline) except -1
    cdef object _cast_at(self, PlacedShape shape, Outline outline, double x, double y)
    cdef object _hit(self, PlacedShape shape, double fraction)


cdef object _finite(object pair)
