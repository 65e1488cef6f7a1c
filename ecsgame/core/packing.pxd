cimport cython

from ecsgame.core.motion cimport Numbers, Position, Rotation, Velocity, first_of, second_of
from ecsgame.core.records cimport Reader


cdef inline long long address(object value) noexcept:
    return <Py_ssize_t><void*>value


@cython.final
cdef class Addresses:
    cdef long long[::1] places
    cdef Py_ssize_t mask

    cdef bint add(self, long long address) noexcept


@cython.locals(ids=cython.longlong[::1], sizes=cython.int[::1], numbers=cython.double[::1])
cpdef object pack(dict entities, dict copies)
@cython.locals(ids=cython.longlong[::1], sizes=cython.int[::1], numbers=cython.double[::1])
cpdef dict unpack(object packed, dict copies)
