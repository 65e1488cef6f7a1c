cimport cython

from ecsgame.render.draw_table cimport DrawTable, Projection
from ecsgame.render.order cimport DrawOrder


@cython.final
cdef class WorldRenderer:
    cdef object world
    cdef list tables, changes
    cdef DrawOrder order
    cdef tuple last_view
