cimport cython
from libc.math cimport cos, fabs, sin

from ecsgame.render.atlas cimport Region
from ecsgame.render.batch cimport Batch, faded
from ecsgame.render.painter cimport Painter
from ecsgame.render.prefetch cimport prefetch_row
from ecsgame.features.sprites.components cimport Sprite


@cython.final
cdef class Cutout:
    cdef Region region
    cdef object frame
    cdef double width, height, whole_width, whole_height, x, y
    cdef bint rotated


cdef class SpritePainter(Painter):
    cdef dict cutouts, picture_cutouts, colors
    cdef list row_tints
    cdef unsigned int[::1] row_colors
    cdef Cutout cutout
    cdef object image, tint
    cdef unsigned int color
    cdef Sprite last

    cpdef paint(self, object entity, object drawing, object companion, double x, double y, double angle)
    cdef Py_ssize_t end_of_likeness(
        self, list drawings, list companions, Py_ssize_t start, Py_ssize_t end
    ) except -1
    cdef Py_ssize_t _end_of_tinted(self, list drawings, Py_ssize_t start, Py_ssize_t end) except -1
    cdef inline int _set_paint(self, Sprite sprite) except -1
    cdef object _color(self, object tint)
    cdef Cutout _cutout(self, object image, object frame)


cdef inline bint _same_but_for_color(list drawings, Py_ssize_t row, Sprite last) noexcept
