cimport cython
from libc.math cimport cos, fabs, sin

from ecsgame.components.collision cimport Body, Collider
from ecsgame.components.motion cimport Acceleration, Position, Rotation, Velocity
from ecsgame.geometry.hull cimport Hull
from ecsgame.geometry.outline cimport Outline
from ecsgame.physics.group cimport Group
from ecsgame.physics.motion cimport Motion

cdef double FARTHEST, RADIANS, MOST_MATERIAL
cdef long long BITS
cdef int MOVED, REFILTERED
cdef Motion STILL
cdef Outline POINT


@cython.final
cdef class Proxy:
    cdef readonly object entity
    cdef Position position
    cdef Collider collider
    cdef Rotation rotation
    cdef Velocity velocity
    cdef Body body
    cdef object shape
    cdef readonly double x, y, angle
    cdef double friction, restitution
    cdef unsigned int category, collision, contact
    cdef bint sensor, one_way, still, round, fast
    cdef public bint gone
    cdef public object island
    cdef readonly Motion motion
    cdef readonly Group group
    cdef double left, top, right, bottom, thickness
    cdef double start_x, start_y, stride, skin
    cdef list path
    cdef public long long disturbed_at, moved_at
    cdef public long long lively_at
    cdef long long id
    cdef Py_ssize_t slot
    cdef readonly list links
    cdef Outline outline
    cdef double cosine, sine
    cdef Acceleration acceleration
    cdef readonly object tags

    cdef int poll(self) except -1
    cdef bint has_speed(self) except -1
    cdef int set_out(self, double dt) except -1
    cdef int put(self, double x, double y, double angle) except -1
    cdef bint pushed_by(self, Proxy other) noexcept
    cdef bint pushes_with(self, Proxy other) noexcept
    cdef void place(self, Hull hull, Proxy origin, double time) noexcept
    cdef int _read_collider(self) except -1
    cdef void _measure(self) noexcept
