cimport cython
from libc.math cimport fmod, rint

from ecsgame.features.tweens.components cimport Tween
from ecsgame.features.tweens.easing cimport shaped


@cython.final
cdef class Track:
    cdef object property, entity, component, kind, name, key
    cdef object path, duration, delay, ease
    cdef double low, high, tick, wait, length
    cdef bint whole, ended
    cdef int curve

    cdef bint fits(self, Tween tween, object entity, dict components) except -1
    cdef bint is_due(self, Tween tween) except -1
    cdef double share(self, Tween tween) except? -1
    cdef object blend(self, Tween tween, double share)
    cdef double _between(self, double origin, double goal, double share) except? -1
    cdef bint _is_count(self, double number) noexcept
