cimport cython

from ecsgame.features.physics.ahead cimport fetch_to_set_out, next_to_poll
from ecsgame.features.physics.airspace cimport Airspace
from ecsgame.features.physics.area cimport Area
from ecsgame.features.physics.bodies cimport Bodies
from ecsgame.features.physics.broad_phase cimport BroadPhase
from ecsgame.features.physics.islands cimport Islands
from ecsgame.features.physics.proxy cimport STILL, Proxy
from ecsgame.features.physics.roster cimport Roster


@cython.final
cdef class Survey:
    cdef Roster roster
    cdef BroadPhase broad_phase
    cdef Airspace airspace
    cdef Bodies bodies
    cdef Islands islands
    cdef Area area
    cdef list alarms, roll
    cdef bint sleeping, clearing
    cdef object conditions

    cdef int run(self, bint sleeping) except -1
    cpdef int glance(self) except -1
    cdef list _call_roll(self, list landed)
    cdef inline int _set_out(self, Proxy proxy) except -1
    cdef inline int _look_at(self, Proxy proxy) except -1
    cdef inline int _start_body(self, Proxy proxy) except -1
    cdef inline int _start_obstacle(self, Proxy proxy) except -1
    cdef int _wake_alarmed(self) except -1
    cdef int _start_passed_over(self) except -1
