cimport cython

from ecsgame.backend.cast cimport Cast, Lens
from ecsgame.backend.order cimport DrawOrder


@cython.final
cdef class Scenery:
    cdef object world
    cdef list casts, changes
    cdef DrawOrder order
    cdef tuple last_view
