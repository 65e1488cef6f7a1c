cimport cython

from ecsgame.physics.ahead cimport fetch_links, fetch_to_finish
from ecsgame.physics.backstop cimport Backstop
from ecsgame.physics.bodies cimport Bodies
from ecsgame.physics.broad_phase cimport BroadPhase
from ecsgame.physics.impacts cimport Impacts
from ecsgame.physics.islands cimport Islands
from ecsgame.physics.link cimport Link
from ecsgame.physics.links cimport Links
from ecsgame.physics.narrow_phase cimport NarrowPhase
from ecsgame.physics.proxy cimport Proxy
from ecsgame.physics.roster cimport Roster
from ecsgame.physics.solver cimport Solver
from ecsgame.physics.survey cimport Survey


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
