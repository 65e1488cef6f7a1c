cimport cython

from ecsgame.features.physics.components cimport Body, Collider
from ecsgame.core.motion cimport Acceleration, Position, Rotation, Velocity
from ecsgame.core.tables cimport Table
from ecsgame.features.physics.ahead cimport next_to_poll
from ecsgame.features.physics.broad_phase cimport BroadPhase
from ecsgame.features.physics.proxy cimport REFILTERED, STILL, Proxy


@cython.final
cdef class Roster:
    cdef object world
    cdef Table colliding, loose
    cdef BroadPhase broad_phase
    cdef readonly list proxies
    cdef public list departed
    cdef readonly dict by_entity
    cdef readonly long long now, reports
    cdef list journal

    cpdef bint outdated(self) except -1
    cpdef int follow_tables(self) except -1
    cpdef int poll_all(self) except -1
    cpdef int drop(self, object entity) except -1
    cpdef int poll(self, Proxy proxy) except -1
    cpdef int disturb(self, Proxy proxy) except -1
    cdef int note(self, Proxy proxy, int change) except -1
    cdef int _refilter(self, Proxy proxy) except -1
    cdef bint _follow(self, object entity, Table table) except -1
    cdef int _bind(self, Proxy proxy, list columns, Py_ssize_t row, bint collides) except -1
