cimport cython
from libc.math cimport sqrt

from ecsgame.features.physics.indices cimport Indices
from ecsgame.features.physics.joints cimport Joints
from ecsgame.features.physics.rows cimport BodyRow, ContactRow, ShapeRow
from ecsgame.features.physics.tables cimport Tables

cdef int SPREAD


@cython.final
cdef class Contacts:
    cdef object world
    cdef Tables tables
    cdef Joints joints
    cdef Indices solid, overlaps
    cdef int[::1] buckets
    cdef readonly int count

    cdef int find(self, ShapeRow a, ShapeRow b) except -1
    cdef ContactRow add(self, ShapeRow a, ShapeRow b) except NULL
    cdef int end(self, ContactRow contact) except -1
    cdef int release(self, ContactRow contact) except -1
    cdef int make_solid(self, ContactRow contact) except -1
    cdef int make_overlap(self, ContactRow contact) except -1
    cdef int renew(self, ContactRow contact) except -1
    cdef bint pushed_by(self, ShapeRow shape, ShapeRow other) except -1
    cdef bint either_pushed(self, ShapeRow a, ShapeRow b) except -1
    cdef list of_body(self, BodyRow body)
    cdef int twin_of(self, ContactRow contact) except -1
    cdef list sort(self, list indices)
    cdef bint _related(self, BodyRow body, BodyRow other) except -1
    cdef Py_ssize_t _bucket(self, ShapeRow a, ShapeRow b) except -1
    cdef int _hash(self, ContactRow contact) except -1
    cdef int _rehash(self) except -1
    cdef int _attach(self, ContactRow contact, int side, BodyRow body) except -1
    cdef int _detach(self, ContactRow contact, int side, BodyRow body) except -1
    cdef int _unlist_overlap(self, ContactRow contact) except -1
