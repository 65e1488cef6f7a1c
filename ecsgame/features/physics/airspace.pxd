cimport cython

from ecsgame.features.physics.bodies cimport Bodies
from ecsgame.features.physics.flights cimport Flights
from ecsgame.features.physics.grid cimport Grid
from ecsgame.features.physics.group cimport Group
from ecsgame.features.physics.proxy cimport Proxy


@cython.final
cdef class Airspace:
    cdef Bodies bodies
    cdef list flights
    cdef bint calm
    cdef long long writes

    cdef Flights add(self, Group group, Grid grid)
    cdef int clear(self) except -1
    cpdef Py_ssize_t flying(self) except -1
    cdef list start(self, long long now, long long reports)
    cdef int finish(self, bint heard) except -1
    cdef int take_off(self, Proxy proxy) except -1
    cdef int land(self, Proxy proxy) except -1
    cpdef int land_all(self) except -1
    cdef int land_if_edited(self) except -1
    cdef int land_changed(self) except -1
