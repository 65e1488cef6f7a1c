cimport cython

from ecsgame.features.physics.bodies cimport Bodies
from ecsgame.features.physics.link cimport Link
from ecsgame.features.physics.links cimport Links
from ecsgame.features.physics.proxy cimport STILL, Proxy
from ecsgame.features.physics.unions cimport Unions

cdef double TIME_TO_SLEEP


@cython.final
cdef class Island:
    cdef readonly list bodies, links


@cython.final
cdef class Islands:
    cdef Bodies bodies
    cdef Links links
    cdef readonly dict asleep
    cdef Unions unions

    cpdef list wake(self, Proxy proxy)
    cpdef list wake_around(self, Proxy proxy)
    cpdef int lay(self, Island island) except -1
    cdef int settle(self) except -1
    cdef int _unite(self) except -1
