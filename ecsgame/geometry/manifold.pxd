cimport cython
from libc.math cimport fabs, sqrt

from ecsgame.geometry.gap cimport Gap
from ecsgame.geometry.hull cimport Hull

cdef double ONE_POINT


@cython.final
cdef class Manifold:
    cdef readonly int count
    cdef readonly double normal_x, normal_y
    cdef readonly double x[2]
    cdef readonly double y[2]
    cdef readonly double separation[2]
    cdef int feature[2]

    cpdef void build(self, Gap gap) noexcept
    cdef void join_circles(self, double x, double y, double radius_a, double radius_b) noexcept
    cdef void _clip(self, Hull own, int face, Hull other, int side) noexcept
    cdef void _add(self, double x, double y, double separation, int feature) noexcept
