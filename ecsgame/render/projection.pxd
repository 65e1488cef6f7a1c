cimport cython
from libc.math cimport floor

from ecsgame.render.batch cimport Batch
from ecsgame.render.layers cimport Parallax


@cython.final
cdef class Projection:
    cdef readonly double left, top, zoom, angle, scale, inset_x, inset_y
    cdef readonly bint snaps

    cpdef int aim(self, Batch batch, bint hud, Parallax parallax) except -1
