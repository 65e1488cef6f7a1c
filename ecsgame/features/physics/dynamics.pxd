cimport cython

from ecsgame.features.physics.ahead cimport fetch_links, fetch_to_finish
from ecsgame.features.physics.backstop cimport Backstop
from ecsgame.features.physics.bodies cimport Bodies
from ecsgame.features.physics.broad_phase cimport BroadPhase
from ecsgame.features.physics.impacts cimport Impacts
from ecsgame.features.physics.islands cimport Islands
from ecsgame.features.physics.link cimport Link
from ecsgame.features.physics.links cimport Links
from ecsgame.features.physics.narrow_phase cimport NarrowPhase
from ecsgame.features.physics.proxy cimport Proxy
from ecsgame.features.physics.roster cimport Roster
from ecsgame.features.physics.solver cimport Solver
from ecsgame.features.physics.survey cimport Survey


@cython.final
cdef class Dynamics:
    cdef Roster roster
    cdef BroadPhase broad_phase
    cdef Bodies bodies
    cdef Links links
    cdef Islands islands
    cdef NarrowPhase narrow_phase
    cdef Impacts impacts
    cdef Solver solver
    cdef readonly Survey survey
    cdef Backstop backstop

    cdef int _refit_links(self) except -1
    cdef int _finish(self) except -1
    cdef int _tell_impulses(self, list links) except -1
