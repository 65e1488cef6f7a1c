cimport cython

from ecsgame.render.batch cimport Batch
from ecsgame.render.draw_table cimport DrawTable
from ecsgame.render.feet cimport FootSort
from ecsgame.render.order cimport DrawOrder
from ecsgame.render.painter cimport Painter
from ecsgame.render.poses cimport Poses
from ecsgame.render.projection cimport Projection


@cython.final
cdef class WorldRenderer:
    cdef object world, canvas, target
    cdef Batch batch
    cdef Poses poses
    cdef list tables, changes, draws, last_views
    cdef DrawOrder order
    cdef FootSort feet

    cdef int _paint_layers(self, Py_ssize_t start, Py_ssize_t end, Projection projection) except -1
    cdef int _paint_places(self, Py_ssize_t place, Py_ssize_t end, Projection projection, bint by_y) except -1
