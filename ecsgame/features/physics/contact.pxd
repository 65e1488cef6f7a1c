cimport cython

from ecsgame.features.physics.limits cimport MOST_MATERIAL
from ecsgame.features.physics.rows cimport ContactRow


@cython.final
cdef class Contact:
    cdef long long _a, _b
    cdef double _friction, _restitution, _impulse, _normal_x, _normal_y, _first_x, _first_y, _second_x
    cdef double _second_y
    cdef int _count

    cdef int _copy(self, ContactRow row, bint flipped) except -1


cdef Contact contact_of(ContactRow row, bint flipped)
