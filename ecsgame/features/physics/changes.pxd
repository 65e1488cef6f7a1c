cimport cython

from ecsgame.core.columns cimport MOVED, Columns
from ecsgame.features.physics.indices cimport Indices


@cython.final
cdef class Inbox:
    cdef list entities
    cdef Indices slots, marks

    cdef int mark(self, int slot, int bits) except -1
    cdef int last_slot(self) except -1
    cdef int drop_last_slot(self) except -1


@cython.final
cdef class Changes:
    cdef list tables, journal
    cdef object store
    cdef Columns columns
    cdef Inbox simulation, queries

    cdef list everyone(self)
    cdef dict components_of(self, object entity)
    cdef int collect(self) except -1
