from ecsgame.render.atlas cimport Region
from ecsgame.render.batch cimport Batch
from ecsgame.render.painter cimport Painter
from ecsgame.features.particles.system cimport AGE, ANGLE, SCALE, SPEED_X, SPEED_Y, SPIN, STRIDE, X, Y


cdef enum:
    STEPS = 64


cdef class ParticlePainter(Painter):
    cpdef paint(self, object entity, object drawing, object companion, double x, double y, double angle)
    cdef int _draw(
        self, double[::1] data, unsigned int[::1] colors, double[::1] sizes, Region region, double lag
    ) except -1
