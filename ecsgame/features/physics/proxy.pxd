cimport cython
from libc.math cimport cos, fabs, sin

from ecsgame.features.physics.components cimport Body, Collider
from ecsgame.core.motion cimport Acceleration, Position, Rotation, Velocity
from ecsgame.geometry.hull cimport Hull
from ecsgame.geometry.outline cimport Outline
from ecsgame.features.physics.group cimport Group
from ecsgame.features.physics.motion cimport Motion

cdef double FARTHEST, RADIANS, MOST_MATERIAL, HAIRLINE
cdef long long BITS
cdef int MOVED, REFILTERED
cdef Motion STILL
cdef Outline POINT


@cython.final
cdef class Proxy:
    # Fields that are read together lie together, since large worlds are bound by memory.
    cdef long long watched_at
    cdef bint flying
    cdef public bint gone
    cdef Position position
    cdef Velocity velocity
    cdef list path
    cdef double start_x, start_y, stride, skin
    cdef readonly Motion motion
    cdef readonly double x, y
    cdef double right, thickness
    cdef long long id
    cdef public long long moved_at, lively_at, disturbed_at
    cdef readonly object link
    cdef readonly Group group
    cdef Body body
    cdef object descends_from
    cdef Rotation rotation
    cdef readonly double angle
    cdef long long cleared_at
    cdef public object island
    cdef Outline outline
    cdef double friction, restitution
    cdef unsigned int category, collision, contact
    cdef int slot, link_count
    cdef bint still, fast, round, sensor, one_way, walks, listed
    cdef double left, top, bottom
    cdef Collider collider
    cdef object shape
    cdef Acceleration acceleration
    cdef double cosine, sine
    cdef readonly object entity, tags
    cdef long long highest_partner

    cdef bint untouched(self) noexcept
    cdef int watch(self) except -1
    cdef int clear_to_fly(self) except -1
    cdef bint may_fly(self) except -1
    cdef int poll(self) except -1
    cdef bint has_speed(self) except -1
    cdef int set_out(self, double dt) except -1
    cdef int put(self, double x, double y, double angle) except -1
    cdef bint carries(self, Proxy other) except -1
    cdef bint pushed_by(self, Proxy other) except -1
    cdef bint pushes_with(self, Proxy other) except -1
    cdef void place(self, Hull hull, Proxy origin, double time) noexcept
    cdef bint _is_ancestor_of(self, Proxy other) except -1
    cdef int _read_collider(self) except -1
    cdef void _measure(self) noexcept
