cimport cython
from libc.math cimport fabs, floor

from ecsgame.render.batch cimport Batch
from ecsgame.render.painter cimport Painter
from ecsgame.render.layers cimport Parallax
from ecsgame.core.columns cimport POSITION, Columns
from ecsgame.core.tables cimport Table


@cython.final
cdef class Projection:
    cdef public double left, top, zoom, scale, lag, jump, inset_x, inset_y

    cdef int aim(self, Batch canvas, bint hud, Parallax parallax) except -1


@cython.final
cdef class DrawTable:
    cdef Painter painter
    cdef Table table
    cdef Columns columns
    cdef list ids, drawings, positions, rotations, layers, parallaxes, huds, companions
    cdef long long[::1] entities
    cdef double[::1] kept
    cdef Py_ssize_t rows, capacity, moves, painting
    cdef bint layered

    cpdef Py_ssize_t fetch(self) except -1
    cpdef remember(self)
    cdef int paint(self, Py_ssize_t start, Py_ssize_t end, Projection projection) except -1
    @cython.locals(entities=cython.longlong[::1], kept=cython.double[::1])
    cdef int _renumber(self) except -1
    cdef int _paint_rows(self, Py_ssize_t row, Py_ssize_t end, Projection projection) except -1
    cdef Py_ssize_t _paint_crowd(
        self, Py_ssize_t start, Py_ssize_t end, Projection projection, double first_x, double first_y
    ) except -1
    cdef inline bint _is_plain(self, Py_ssize_t row) noexcept
    cdef inline double _lag(self, Py_ssize_t row, double x, double y, Projection projection) noexcept
