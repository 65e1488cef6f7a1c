cimport cython

from ecsgame.features.physics.airspace cimport Airspace
from ecsgame.features.physics.area cimport Area
from ecsgame.features.physics.flights cimport Flights
from ecsgame.features.physics.grid cimport Grid
from ecsgame.features.physics.group cimport Group
from ecsgame.features.physics.proxy cimport Proxy

cdef long long IDLE_TICKS


@cython.final
cdef class Shelves:
    cdef Group group
    cdef list restless, settled
    cdef Grid moving, still
    cdef Flights flights
    cdef Py_ssize_t vacant, wasted
    cdef bint reshuffled, unswept
    cdef Area area

    cdef Py_ssize_t size(self) except -1
    cdef int add(self, Proxy proxy) except -1
    cdef int remove(self, Proxy proxy) except -1
    cdef int expire(self, long long now) except -1
    cdef void cover(self, Proxy proxy, Area area, long long now) noexcept
    cdef int fill(self, double ahead, bint behind, long long now) except -1
    cdef int _settle(self, long long now) except -1
