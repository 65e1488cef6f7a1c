cimport cython
from libc.math cimport ceil, cos, fabs, floor, fmod, sin, sqrt

from ecsgame.render.atlas cimport Region
from ecsgame.render.quads cimport BOXES, EXTRA, FLASH, SECOND_COLOR, TURNED, Quads


cpdef unsigned int faded(unsigned int color, double alpha) noexcept


@cython.final
cdef class Batch(Quads):
    cdef readonly object atlas, transients, typesetter, size
    cdef readonly list passes
    cdef readonly double width, height, scale, left, top, right, bottom
    cdef readonly bint whole_pixels
    cdef public bint seamless
    cdef public unsigned int flash
    cdef double corner_x, corner_y, origin_x, origin_y, margin_x, margin_y
    cdef Py_ssize_t first_of_entity
    cdef long long entity

    cpdef reset_paint(self)
    cpdef stand_on(self, double foot)
    cpdef look(self, double left, double top, double scale)
    cpdef bint sees(self, double x, double y, double reach) noexcept
    cpdef image(
        self, Region region, double x, double y, double width, double height,
        double angle=*, unsigned int tint=*,
    )
    cpdef tile(
        self, Region region, double x, double y, double width, double height,
        bint across, bint down, unsigned int tint,
    )
    cpdef box(
        self, double x, double y, double width, double height, unsigned int fill,
        unsigned int outline=*, double outline_width=*, double radius=*, double angle=*,
    )
    cpdef circle(
        self, double x, double y, double radius, unsigned int fill, unsigned int outline=*, double outline_width=*
    )
    cpdef line(
        self, double x1, double y1, double x2, double y2, double thickness, unsigned int fill,
        unsigned int outline=*, double outline_width=*,
    )
    cdef int _box(
        self, double x, double y, double width, double height, unsigned int fill,
        unsigned int outline, double outline_width, double radius, double cosine, double sine,
    ) except -1
    @cython.locals(points=cython.double[::1])
    cpdef polygon(
        self, tuple corners, double x, double y, unsigned int fill,
        unsigned int outline=*, double outline_width=*, double angle=*, double scale=*,
    )
