from libc.math cimport fabs, fmod
from ecsgame.maths cimport atan2

from ecsgame.core.columns cimport VELOCITY, Columns
from ecsgame.features.sprites.components cimport Sprite

cpdef enum:
    ACROSS = 1
    DOWN = 2

cdef int axes_of(object axes) except -1
cdef int drive(Columns columns, Py_ssize_t slot, int axes, double x, double y, Sprite flipped) except -1
cdef double bearing(double x, double y) noexcept
cdef double turn_toward(double heading, double wanted, object rate, double dt) except? -1
