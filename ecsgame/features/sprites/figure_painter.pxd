from libc.math cimport cos, fabs, sin, sqrt

from ecsgame.render.batch cimport Batch, faded
from ecsgame.render.painter cimport Painter
from ecsgame.features.physics.components cimport Collider
from ecsgame.features.sprites.components cimport Figure
from ecsgame.geometry.shapes cimport Box, Circle, Segment, Shape


cpdef draw_shape(
    Batch batch, Shape shape, double x, double y, double angle, unsigned int fill,
    unsigned int outline=*, double thickness=*, double scale=*, double corner_radius=*,
)


cdef class FigurePainter(Painter):
    cdef Figure last
    cdef Shape shape
    cdef object fill, outline
    cdef unsigned int fill_color, outline_color

    cdef Py_ssize_t end_of_likeness(
        self, list drawings, list companions, Py_ssize_t start, Py_ssize_t end
    ) except -1
    cpdef paint(self, object entity, object drawing, object companion, double x, double y, double angle)
    cdef bint _is_alike(self, Figure figure, Collider collider) noexcept


cdef unsigned int _whitened(unsigned int color, double share) noexcept
