cimport cython

from ecsgame.physics.link cimport Link
from ecsgame.physics.proxy cimport MOST_MATERIAL


@cython.final
cdef class Contact:
    cdef Link _link
    cdef bint _flipped
    cdef int _count
    cdef double _normal_x, _normal_y, _impulse
    cdef double _x[2]
    cdef double _y[2]
