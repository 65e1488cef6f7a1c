cimport cython
from libc.math cimport sqrt

from ecsgame.features.physics.bodies cimport Bodies
from ecsgame.features.physics.link cimport Link
from ecsgame.features.physics.proxy cimport HAIRLINE, Proxy
from ecsgame.features.physics.strike cimport slowest_impact


@cython.final
cdef class Rebounds:
    cdef Bodies bodies
    cdef public Py_ssize_t count
    cdef long long[::1] entities
    cdef double[::1] facts

    cdef bint suit(self, Proxy a, Proxy b) except -1
    cdef bint apply(self, Proxy a, Proxy b, double time) except -1
    cpdef int note(
        self, long long a, long long b, double normal_x, double normal_y, double x, double y, double impulse
    ) except -1


cdef inline bint _is_lone_ball(Proxy proxy) noexcept
