cimport cython
from libc.math cimport sqrt

from ecsgame.features.physics.ahead cimport fetch_links
from ecsgame.features.physics.batch cimport LANES, Batch
from ecsgame.features.physics.link cimport Link
from ecsgame.features.physics.portions cimport Portions
from ecsgame.features.physics.slots cimport Slots

cdef int SUB_STEPS, COLOURS, CROWDED
cdef double STIFFEST, DAMPING_RATIO


@cython.final
cdef class Solver:
    cdef Slots slots
    cdef Portions portions
    cdef list colours, spare
    cdef double step
    cdef double[::1] stiffness, softness

    cdef int solve(self, list links, double dt) except -1
    cdef int _solve_portion(self, list links) except -1
    cdef void _tune(self, double dt) noexcept
    cdef bint _presses(self, Link link, double dt) noexcept
    cdef int _place(self, Link link) except -1
    cdef int _colour(self, Link link) noexcept
    cdef int _sub_step(self, list batches) except -1
