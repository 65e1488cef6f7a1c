from ecsgame.core.store cimport Store
from ecsgame.core.tables cimport Table
from ecsgame.maths cimport cos, exp, sin


# The places of components.particles.NUMBERS within a particle.
cdef enum:
    X, Y, SPEED_X, SPEED_Y, ANGLE, SPIN, AGE, AGEING, SCALE, STRIDE

cdef Py_ssize_t _advance(double[::1] data, double pull_x, double pull_y, double kept, double dt) except -1
cdef int _launch(
    double[::1] data, Py_ssize_t start, object emitter, tuple pose, double life, object random
) except -1
