cimport cython
from libc.math cimport sqrt

from ecsgame.geometry.gap cimport MISS, TOUCH, Gap
from ecsgame.geometry.hull cimport Hull
from ecsgame.features.physics.proxy cimport Proxy


@cython.final
cdef class Trails:
    cdef Gap gap
    cdef double x, y

    cdef int judge(self, Proxy proxy, double dt) except -1
    cdef bint touching(self, Proxy a, Proxy b) except -1
    cdef double first_touch(self, Proxy a, Proxy b) except -1
    cdef int place(self, Proxy a, Proxy b, double time) except -1
    cdef double _sweep(self, Proxy a, Proxy b, double start, double end) except -1
    cdef double _reach(self, Proxy a, Proxy b) noexcept
    cdef int _locate(self, Proxy proxy, double time) except -1
