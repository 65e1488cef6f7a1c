cimport cython

from ecsgame.render.atlas cimport Region
from ecsgame.render.batch cimport Batch, faded
from ecsgame.render.painter cimport Painter


@cython.final
cdef class Stamp:
    cdef Region region
    cdef double x, y, width, height, angle


@cython.final
cdef class Mosaic:
    cdef Batch batch
    cdef object assets, tiled, layout, pictures, left_out, tiles, own_cells, cells, revision, area, shown
    cdef dict stamps, regions
    cdef list animated, walks
    cdef double overhang, foot, step_x
    cdef bint leftward, upward
    cdef unsigned int[::1] gids
    cdef Py_ssize_t left, top, width, height, step_column, step_row

    cpdef animate(self, object milliseconds)
    cpdef draw(self, double x, double y, unsigned int tint)
    cdef int _draw_lines(self, double x, double y, unsigned int tint) except -1


cdef class TilePainter(Painter):
    cdef dict mosaics
    cdef object tilemaps, levels

    cpdef paint(self, object entity, object drawing, object companion, double x, double y, double angle)
