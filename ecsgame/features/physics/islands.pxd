cimport cython

from ecsgame.features.physics.bodies cimport Bodies, Source
from ecsgame.features.physics.contacts cimport Contacts
from ecsgame.features.physics.indices cimport Indices
from ecsgame.features.physics.joints cimport Joint
from ecsgame.features.physics.motion cimport Motion
from ecsgame.features.physics.rows cimport BodyRow
from ecsgame.features.physics.tables cimport Tables

cdef double TIME_TO_SLEEP


@cython.final
cdef class Island:
    cdef list bodies, contacts


@cython.final
cdef class Islands:
    cdef Motion motion
    cdef Bodies bodies
    cdef Tables tables
    cdef Contacts contacts
    cdef dict asleep
    cdef list woken
    cdef Indices parents

    cdef int add(self, Island island) except -1
    cdef Island wake(self, int number)
    cdef int wake_around(self, list indices) except -1
    cdef int activate_woken(self) except -1
    cdef int activate_sleepers(self) except -1
    cdef list sleeping_contacts(self)
    cdef void put_to_sleep(self) except *
    cdef int _take_contacts(self, dict islands) except -1
    cdef int _unite(self) except -1
    cdef int _join(self, BodyRow a, BodyRow b) except -1
    cdef int _merge(self, int first, int second) except -1
