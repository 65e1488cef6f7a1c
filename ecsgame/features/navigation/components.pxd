cimport cython

from ecsgame.core.exclusive cimport Exclusive


@cython.final
cdef class Aim(Exclusive):
    cdef public object target, turn_rate, range, prefer
    cdef public double front
    cdef public object direction, entity


@cython.final
cdef class Chase:
    cdef public object target
    cdef public double speed
    cdef public object acceleration, turn_rate, range
    cdef public double distance, separation
    cdef public bint pathfind
    cdef public object axes
    cdef public bint flip
    cdef public double last_speed


@cython.final
cdef class Patrol(Exclusive):
    cdef public object path
    cdef public double speed
    cdef public object mode, wait, axes
    cdef public bint flip
    cdef public object origin
    cdef public long long reached, resting
