cimport cython

from ecsgame.features.physics.broad_phase cimport BroadPhase
from ecsgame.features.physics.contact cimport Contact, contact_of
from ecsgame.features.physics.contacts cimport Contacts
from ecsgame.features.physics.limits cimport MOST_CONTACTS, too_crowded
from ecsgame.features.physics.rows cimport ContactRow, ShapeRow
from ecsgame.features.physics.tables cimport Tables


@cython.final
cdef class Events:
    cdef object world, listeners, audiences, failure
    cdef Contacts contacts
    cdef Tables tables
    cdef BroadPhase broad_phase
    cdef dict told
    cdef int version
    cdef bint heard, called

    cdef int follow_listeners(self) except -1
    cdef bint asked(self, ShapeRow a, ShapeRow b) except -1
    cdef bint both_alive(self, ShapeRow a, ShapeRow b) except -1
    cdef bint have_room(self, ShapeRow a, ShapeRow b) except -1
    cdef int fail(self, object error) except -1
    cdef bint concerns_anyone(self, ContactRow contact) except -1
    cdef void begin(self, ContactRow contact) except *
    cdef int pre_solve(self, ContactRow contact) except -1
    cdef list due_post_solve(self)
    cdef int post_solve(self, list indices) except -1
    cdef int end(self, ContactRow contact, list ended) except -1
    cdef int separate(self, list ended) except -1
    cdef int _note(self, ContactRow contact, object audience, bint vetoed) except -1
    cdef object _audience(self, ShapeRow a, ShapeRow b)
    cdef bint _tell(self, ContactRow row, object audience, str moment) except -1
