cimport cython
from libc.math cimport floor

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
    cdef object assets, tiled, pictures
    cdef dict rows, stamps, regions
    cdef list row_numbers, animated
    cdef double cell_width, cell_height, overhang
    cdef bint leftward, upward

    cpdef animate(self, object milliseconds)
    cpdef draw(self, double x, double y, unsigned int tint)
    @cython.locals(cells=cython.uint[::1])
    cdef int _draw_run(self, object gids, double x, double y, unsigned int tint) except -1


cdef class TilePainter(Painter):
    cdef dict mosaics

    cpdef paint(self, object entity, object drawing, object companion, double x, double y, double angle)
