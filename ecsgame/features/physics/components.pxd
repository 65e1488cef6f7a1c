cimport cython

from ecsgame.core.columns cimport BODY, COLLIDER
from ecsgame.core.watched cimport Watched
from ecsgame.geometry.shapes cimport Shape


@cython.final
cdef class Collider(Watched):
    cdef public Shape shape
    cdef public long long category, collision, contact
    cdef public bint sensor, one_way
    cdef public double restitution, friction, surface_speed


@cython.final
cdef class Body(Watched):
    cdef public double mass
    cdef public object density, inertia
    cdef public double gravity_scale, damping, spin_damping
    cdef public bint fixed_rotation, asleep
    cdef public double rest, force_x, force_y, torque
