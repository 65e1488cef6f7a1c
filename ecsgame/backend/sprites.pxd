cimport cython
from libc.math cimport cos, fabs, sin

from ecsgame.backend.atlas cimport Region
from ecsgame.backend.canvas cimport Canvas, faded
from ecsgame.backend.painter cimport Painter
from ecsgame.components.drawing cimport Sprite


@cython.final
cdef class Cutout:
    cdef Region region
    cdef object frame
    cdef double width, height, whole_width, whole_height, x, y
    cdef bint rotated


cdef class SpritePainter(Painter):
    cdef dict cutouts
    cdef Cutout cutout
    cdef object image, tint
    cdef unsigned int color
    cdef Sprite last
    cdef double x, y, angle
    cdef long long edition

    cpdef paint(self, object entity, object drawing, object companion, double x, double y, double angle)
    cdef int _draw(self, Sprite sprite, double x, double y, double angle) except -1
    cdef Cutout _cutout(self, object image, object frame)


cdef bint _alike(Sprite a, Sprite b) noexcept
