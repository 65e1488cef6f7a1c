cimport cython

from ecsgame.features.physics.agenda cimport Agenda
from ecsgame.features.physics.area cimport Area
from ecsgame.features.physics.bodies cimport Bodies
from ecsgame.features.physics.broad_phase cimport BroadPhase, Visitor
from ecsgame.features.physics.islands cimport Islands
from ecsgame.features.physics.link cimport Link
from ecsgame.features.physics.links cimport Links
from ecsgame.features.physics.narrow_phase cimport NarrowPhase
from ecsgame.features.physics.proxy cimport Proxy
from ecsgame.features.physics.rebounds cimport Rebounds
from ecsgame.features.physics.strike cimport Strike

cdef int MOST_STRIKES, MOST_MEETINGS


cdef class Impacts(Visitor):
    cdef BroadPhase broad_phase
    cdef Bodies bodies
    cdef Links links
    cdef Islands islands
    cdef NarrowPhase narrow_phase
    cdef Strike strike
    cdef Rebounds rebounds
    cdef Agenda agenda
    cdef Area area
    cdef list woken
    cdef long long now
    cdef double time

    cdef int run(self, long long now) except -1
    cdef int visit(self, Proxy a, Proxy b) except -1
    cdef int _foresee(self, Link link) except -1
    cdef bint _rebound(self, Proxy a, Proxy b) except -1
    cdef int _begin(self, Proxy a, Proxy b, Link link) except -1
    cdef int _announce(self, Link link) except -1
    cdef int _wake(self, Proxy proxy) except -1
    cdef bint _strike(self, Link link) except -1
    cdef int _look_again(self, Proxy proxy) except -1
