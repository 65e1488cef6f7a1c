cimport cython
from libc.math cimport fabs

from ecsgame.features.physics.rows cimport ShapeRow
from ecsgame.geometry.outline cimport Outline

cdef double PADDING


@cython.final
cdef class Aabb:
    cdef double left, top, right, bottom

    cdef void set(self, double left, double top, double right, double bottom) noexcept
    cdef void of_outline(self, Outline outline, double cosine, double sine) noexcept
    cdef void around(self, ShapeRow shape, double x, double y, double padding) noexcept
    cdef void stretch(self, double x, double y) noexcept
    cdef void ahead_of(self, ShapeRow shape, double dt) noexcept
