cimport cython

from ecsgame.core.prefetch cimport prefetch_item
from ecsgame.geometry.gap cimport MISS, Gap
from ecsgame.geometry.hull cimport Hull
from ecsgame.geometry.manifold cimport Manifold
from ecsgame.physics.agenda cimport Agenda
from ecsgame.physics.ahead cimport next_to_poll
from ecsgame.physics.area cimport Area
from ecsgame.physics.broad_phase cimport BroadPhase, Visitor
from ecsgame.physics.link cimport Link
from ecsgame.physics.links cimport Links
from ecsgame.physics.proxy cimport Proxy
from ecsgame.physics.roster cimport Roster
from ecsgame.physics.trails cimport Trails


cdef class Reports(Visitor):
    cdef Roster roster
    cdef Links links
    cdef Trails trails
    cdef Manifold manifold
    cdef Area area
    cdef Agenda agenda
    cdef readonly dict bumps

    cdef int visit(self, Proxy a, Proxy b) except -1
    cdef int _look_at(self, Proxy proxy, double dt) except -1
    cdef int _survey(self, double dt) except -1
    cdef int _add_bumps(self) except -1
    cdef bint _together(self, Proxy a, Proxy b) except -1
    cdef int _review(self) except -1
    cdef int _begin(self) except -1
    cdef int _mark(self, Link link, double time) except -1
