cimport cython
from libc.math cimport cos, fabs, sin

from ecsgame.features.lighting.shadows cimport RAYS, Shadows, rays_for
from ecsgame.render.batch cimport Batch
from ecsgame.render.painter cimport Painter
from ecsgame.render.quads cimport EXTRA, GRADIENTS


@cython.final
cdef class Shine:
    cdef double x, y, radius, angle, spread, softness, intensity
    cdef unsigned int color
    cdef long long mask


cdef class LightPainter(Painter):
    cdef list shines
    cdef Shadows shadows

    cpdef paint(self, object entity, object drawing, object companion, double x, double y, double angle)
    @cython.locals(texels=cython.uint[::1])
    cdef int _draw_with_shadows(self, Shadows shadows, list shines) except -1
    cdef int _add(self, Shine shine, double row) except -1
