cimport cython

from ecsgame.core.exclusive cimport Exclusive


cdef class Tracked(Exclusive):
    cdef object _track


@cython.final
cdef class Tween(Tracked):
    cdef public object path, to, by, start, duration, ease, delay, repeat
    cdef public bint yoyo
    cdef public object event
    cdef public bint despawn
    cdef public long long elapsed
    cdef public object origin, goal, written
