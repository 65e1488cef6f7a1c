cimport cython
from libc.math cimport fabs

from ecsgame.backend.canvas cimport Canvas
from ecsgame.backend.order cimport DrawOrder
from ecsgame.backend.painter cimport Painter
from ecsgame.backend.poses cimport Poses
from ecsgame.components.drawing cimport Parallax
from ecsgame.components.layer cimport Layer
from ecsgame.core.tables cimport Table


@cython.final
cdef class Cast:
    cdef Painter painter
    cdef Table table
    cdef Poses poses
    cdef list ids, drawings, positions, rotations, layers, parallaxes, huds, companions

    cdef Py_ssize_t fetch(self) except -1


@cython.final
cdef class Scenery:
    cdef object world
    cdef Canvas canvas
    cdef list casts
    cdef DrawOrder order
    cdef double[::1] poses
    cdef int[::1] sources
    cdef Py_ssize_t capacity
    cdef tuple last_view
    cdef double left, top, zoom, scale

    cdef Py_ssize_t _gather(self, double blend, double jump) except -1
    cdef int _paint_item(self, Cast cast, Py_ssize_t row, Py_ssize_t item) except -1
    cdef int _look(self, double left, double top, double scale) except -1
