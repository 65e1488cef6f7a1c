cimport cython

from ecsgame.core.prefetch cimport prefetch_item
from ecsgame.geometry.gap cimport MISS, Gap
from ecsgame.geometry.hull cimport Hull
from ecsgame.geometry.manifold cimport Manifold
from ecsgame.features.physics.agenda cimport Agenda
from ecsgame.features.physics.ahead cimport next_to_poll
from ecsgame.features.physics.area cimport Area
from ecsgame.features.physics.broad_phase cimport BroadPhase, Visitor
from ecsgame.features.physics.link cimport Link
from ecsgame.features.physics.links cimport Links
from ecsgame.features.physics.proxy cimport Proxy
from ecsgame.features.physics.roster cimport Roster
from ecsgame.features.physics.trails cimport Trails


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
