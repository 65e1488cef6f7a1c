from libc.math cimport cos, fabs, sin

from ecsgame.render.batch cimport Batch
from ecsgame.render.quads cimport CURVES, EXTRA, GRADIENTS


cpdef ellipse(
    Batch batch, double x, double y, double width, double height, double angle,
    unsigned int fill, unsigned int outline, double thickness,
)
cpdef arc(
    Batch batch, double x, double y, double radius, double start, double end, unsigned int color, double thickness
)
cpdef gradient(Batch batch, double x, double y, double width, double height, list colors, object direction)
cdef int _place(
    Batch batch, Py_ssize_t at, double x, double y, double angle, double half_width, double half_height
) except -1
