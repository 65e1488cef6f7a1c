cimport cython

from ecsgame.core.tables cimport Table
from ecsgame.render.batch cimport Batch
from ecsgame.render.crowd cimport BLOCK, Crowd, rounded
from ecsgame.render.layers cimport Layer
from ecsgame.render.order cimport entity_in
from ecsgame.render.painter cimport Painter
from ecsgame.render.poses cimport Poses
from ecsgame.render.projection cimport Projection


@cython.final
cdef class DrawTable:
    cdef Painter painter, wrapper
    cdef Batch batch
    cdef Poses poses
    cdef Table table
    cdef Crowd crowd
    cdef list ids, drawings, layers, parallaxes, huds, wrappings, companions
    cdef Py_ssize_t rows, changes, painting
    cdef bint layered, anchored, detached

    cpdef Py_ssize_t fetch(self) except -1
    cdef int paint(self, Py_ssize_t start, Py_ssize_t end, Projection projection, bint by_y) except -1
    cdef int _paint_rows(self, Py_ssize_t row, Py_ssize_t end, Projection projection, bint by_y) except -1
    cdef Py_ssize_t _paint_crowd(self, Py_ssize_t row, Py_ssize_t end) noexcept
    cdef Py_ssize_t _end_of_attached(self, Py_ssize_t row, Py_ssize_t end) noexcept
    cdef inline bint _is_detached(self, Py_ssize_t row) noexcept
