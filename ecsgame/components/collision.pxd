cimport cython

from ecsgame.components.exclusive cimport Exclusive
from ecsgame.geometry.shapes cimport Shape


@cython.final
cdef class Collider:
    cdef public Shape shape
    cdef public long long category, collision, contact
    cdef public bint sensor
    cdef public double restitution, friction


@cython.final
cdef class Body(Exclusive):
    cdef public object mass
    cdef public bint fixed_rotation
