cimport cython

from ecsgame.features.physics.motion cimport Motion
from ecsgame.features.physics.proxy cimport STILL


@cython.final
cdef class Slots:
    cdef list motions
    cdef double[::1] speeds, moves, gains
    cdef long long[::1] colours, extra_colours, crowds
    cdef int[::1] chosen, waiting
    cdef Py_ssize_t working

    cdef int reset(self, Py_ssize_t most) except -1
    cdef int enter(self, Motion motion, double step, bint pushed) except -1
    cdef void choose(self, int slot) noexcept
    cdef void accelerate(self) noexcept
    cdef void advance(self, double step) noexcept
    cdef void leave(self, Motion motion) noexcept
