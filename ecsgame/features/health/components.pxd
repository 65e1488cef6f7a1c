cimport cython

from ecsgame.core.exclusive cimport Exclusive


@cython.final
cdef class Health(Exclusive):
    # An object, so that whole points stay whole in a Text.
    cdef public object points, maximum, invulnerability
    cdef public bint blink, despawn
    cdef public long long protected
    cdef public bint dead
    cdef public object dimmed
