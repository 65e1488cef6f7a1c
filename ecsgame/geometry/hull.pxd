cimport cython

from ecsgame.geometry.outline cimport Outline


@cython.final
cdef class Hull:
    cdef int count, distinct
    cdef double radius, most_clearance
    cdef double x[128]
    cdef double y[128]
    cdef double normal_x[128]
    cdef double normal_y[128]

    cpdef void place(self, Outline outline, double x, double y, double cosine, double sine) noexcept
    cdef void shift(self, double x, double y) noexcept
    cdef inline double lowest(self, double x, double y) noexcept
    cdef inline double clearance(self, int face, Hull other) noexcept
    cdef int farthest_face(self, Hull other) noexcept
    cdef int face_against(self, double x, double y) noexcept
