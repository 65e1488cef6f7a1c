cimport cython
from libc.math cimport fabs

from ecsgame.core.columns cimport Columns
from ecsgame.features.physics.aabb cimport Aabb
from ecsgame.features.physics.bodies cimport Bodies
from ecsgame.features.physics.limits cimport FARTHEST, check_pose
from ecsgame.features.physics.rows cimport BodyRow, ShapeRow
from ecsgame.features.physics.tables cimport Tables
from ecsgame.geometry.gap cimport MISS, TOUCH, Gap


@cython.final
cdef class Sweeps:
    cdef Bodies bodies
    cdef Tables tables
    cdef Columns columns
    cdef Gap gap
    cdef double x, y

    cdef int trace(self, BodyRow body, double dt, object recorded) except -1
    cdef int cover(self, ShapeRow shape, Aabb box) except -1
    cdef bint touching(self, ShapeRow a, ShapeRow b) except -1
    cdef double first_touch(self, ShapeRow a, ShapeRow b) except? -2
    cdef int place(self, ShapeRow a, ShapeRow b, double time) except -1
    cdef double _follow(self, BodyRow body, object recorded) except? -2
    cdef object _bends(self, BodyRow body)
    cdef double _sweep(self, ShapeRow a, ShapeRow b, double start, double end) except? -2
    cdef int _locate(self, BodyRow body, double time) except -1


cdef double _skin(ShapeRow a, ShapeRow b) noexcept
