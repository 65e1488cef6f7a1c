cimport cython
from libc.math cimport cos, exp, fabs, sin, sqrt

from ecsgame.features.physics.components cimport Body
from ecsgame.core.motion cimport Rotation, Velocity
from ecsgame.features.physics.motion cimport Motion
from ecsgame.features.physics.proxy cimport FARTHEST, RADIANS, STILL, Proxy

cdef double LIGHTEST, RESTING_SHARE, FASTEST_REST, SLOWEST_REST


@cython.final
cdef class Bodies:
    cdef public list awake
    cdef public double dt, gravity_x, gravity_y
    cdef double longest_rest
    cdef Py_ssize_t count

    cdef void open(self) noexcept
    cdef int close(self) except -1
    cdef int start(self, Proxy proxy) except -1
    cdef int resume(self, Proxy proxy, double x, double y, double spin) except -1
    cdef inline int enlist(self, Proxy proxy) except -1
    cdef int start_obstacle(self, Proxy proxy) except -1
    cpdef bint prodded(self, Proxy proxy) except -1
    cpdef int lull(self, Proxy proxy) except -1
    cdef int show(self, Proxy proxy) except -1
    cdef bint adopt(self, Proxy proxy, double time) except -1
    cdef int deflect(self, Proxy proxy, double x, double y, double spin, double time) except -1
    cdef int finish(self, Proxy proxy) except -1
    cdef inline int _weigh(self, Proxy proxy, Body body, Motion motion) except -1
    cdef inline double _pull_x(self, Proxy proxy, Body body) except? -1
    cdef inline double _pull_y(self, Proxy proxy, Body body) except? -1
    cdef inline bint _written(self, Proxy proxy) except -1
    cdef inline int _move(self, Proxy proxy, Motion motion) except -1
    cdef inline int _time_rest(self, Proxy proxy, Motion motion) except -1
