cimport cython
from libc.math cimport ceil, fabs, floor, sqrt

from ecsgame.render.batch cimport Batch
from ecsgame.render.quads cimport BOXES


@cython.final
cdef class Edge:
    cdef double x, top, bottom, slope, since, first, last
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
cdef double _run_on(Batch batch, double[::1] points, Py_ssize_t index, double way) except? -1
cdef int _add_box(
    Batch batch, Edge left, Edge right, double x1, double x2, double top, double bottom, unsigned int color
) except -1
cdef double _inside(Edge edge, double way, double x, double y) noexcept
