cimport cython
from libc.math cimport fabs

from ecsgame.core.motion cimport Position, Rotation, Velocity
from ecsgame.core.prefetch cimport prefetch_point_at
from ecsgame.features.physics.area cimport PADDING
from ecsgame.features.physics.bodies cimport FASTEST_REST, Bodies
from ecsgame.features.physics.grid cimport Grid
from ecsgame.features.physics.group cimport Group
from ecsgame.features.physics.pairs cimport Pairs
from ecsgame.features.physics.proxy cimport RADIANS, Proxy


@cython.final
cdef class Flights:
    cdef Bodies bodies
    cdef Group group
    cdef Grid grid
    cdef Py_ssize_t count
    cdef long long now, reports
    cdef double dt
    cdef bint under_way, steady
    cdef list positions, velocities, rotations
    cdef double[::1] courses, speeds, pulls, radii

    cdef int take_off(self, Proxy proxy) except -1
    cdef int land(self, Proxy proxy) except -1
    cdef int land_all(self) except -1
    cdef int land_moved(self) except -1
    cdef int renumber(self, Proxy proxy, int slot) except -1
    cdef list start(self, double dt, long long now, long long reports)
    cdef inline void cover(self, Py_ssize_t slot) noexcept
    cdef void sift(self, Pairs pairs) noexcept
    cdef int sift_found(self, int found, Proxy a, Proxy b, bint members) noexcept
    cdef int finish(self, bint heard) except -1
    cdef inline bint _may_meet(self, Py_ssize_t slot, Proxy ball) noexcept
    cdef inline bint _set_out(
        self, Py_ssize_t slot, double x, double y, double speed_x, double speed_y,
        double angle, double spin, double dt,
    ) noexcept
    cdef inline void _speed_up_and_turn(self, Py_ssize_t slot) noexcept
    cdef bint _written(self, Py_ssize_t slot) noexcept
    cdef inline double _last_angle(self, Py_ssize_t at) noexcept
    cdef int make_room(self) except -1


cdef inline bint _may_come_within(double x, double y, double move_x, double move_y, double reach) noexcept
