cimport cython

from ecsgame.features.physics.link cimport Link
from ecsgame.features.physics.proxy cimport MOST_MATERIAL


@cython.final
@cython.no_gc
cdef class Contact:
    cdef Link _link
    cdef object _a, _b
    cdef int _count
    cdef double _normal_x, _normal_y, _impulse, _friction, _restitution
    cdef double _x[2]
    cdef double _y[2]
