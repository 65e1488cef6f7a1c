cimport cython
from libc.math cimport ceil, fabs, fmod

from ecsgame.core.columns cimport ROTATION, Columns
from ecsgame.core.tables cimport Table
from ecsgame.render.batch cimport Batch
from ecsgame.render.layers cimport Layer
from ecsgame.render.painter cimport Painter
from ecsgame.render.poses cimport Poses, short_way
from ecsgame.render.projection cimport Projection
from ecsgame.render.quads cimport INSTANCE_WORDS, SPUN


@cython.final
cdef class DrawTable:
    cdef Painter painter, wrapper
    cdef Batch batch
    cdef Poses poses
    cdef Table table
    cdef list ids, drawings, layers, parallaxes, huds, wrappings, companions
    cdef long long[::1] entities
    cdef Py_ssize_t rows, capacity, moves, changes, painting
    cdef bint layered, anchored, detached

    cpdef Py_ssize_t fetch(self) except -1
    cdef int paint(self, Py_ssize_t start, Py_ssize_t end, Projection projection, bint by_y) except -1
    cdef int _paint_rows(self, Py_ssize_t row, Py_ssize_t end, Projection projection, bint by_y) except -1
    cdef Py_ssize_t _paint_crowd(
        self, Py_ssize_t start, Py_ssize_t end, double first_x, double first_y, double first_angle,
        bint snaps, bint by_y,
    ) except -1
    cdef inline bint _is_detached(self, Py_ssize_t row) noexcept


cdef inline double _rounded(double number) noexcept
