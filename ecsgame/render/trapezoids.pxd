cimport cython
from libc.math cimport fabs, floor, sqrt

from ecsgame.render.batch cimport Batch
from ecsgame.render.quads cimport BOXES


@cython.final
cdef class Edge:
    cdef double x, top, bottom, slope, since
    cdef int winding
    cdef Edge partner

    cdef inline double x_at(self, double y) noexcept
    cdef inline double gap(self, double x, double y) noexcept


cpdef fill_polygon(Batch batch, double[::1] points, unsigned int color)
cdef int _sweep(Batch batch, list waiting, unsigned int color, int rule) except -1
cdef int _pair_up(Batch batch, list edges, double y, unsigned int color, int rule) except -1
cdef list _edges(Batch batch, double[::1] points)
cdef int _sort_across(list edges, double y) except -1
cdef double _next_change(list edges, double y, double limit) except? -1
cdef int _end_span(Batch batch, Edge left, double bottom, unsigned int color) except -1
