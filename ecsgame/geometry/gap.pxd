cimport cython
from libc.math cimport sqrt

from ecsgame.geometry.hull cimport Hull

cdef double TOUCH, MISS, GRAZE, SAME_FACE, LEAST_BLOCKED, SLIDING
cdef int MOST_ADVANCES

cdef double cast_circle(double x, double y, double move_x, double move_y, double radius) noexcept


@cython.final
cdef class Gap:
    cdef readonly Hull a, b
    cdef readonly double distance, normal_x, normal_y
    cdef int face, corner_a, corner_b
    cdef bint face_of_b

    cpdef double measure(self) noexcept
    cpdef double cast(self, double x, double y, double reach) noexcept
    cdef void overlook_seam(self, double x, double y, double sag) noexcept
    cdef void _between_centres(self) noexcept
    cdef void _between_faces(self) noexcept
    cdef void _between_corners(self) noexcept
    cdef void _take_face(self, bint of_b, int face) noexcept
    cdef void _take_grazed_face(self, bint of_b, double x, double y, double blocked, double lip) noexcept
