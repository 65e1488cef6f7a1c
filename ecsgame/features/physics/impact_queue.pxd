cimport cython

from ecsgame.core.columns cimport grown
from ecsgame.features.physics.limits cimport too_crowded
from ecsgame.features.physics.rows cimport ShapeRow
from ecsgame.features.physics.tables cimport Tables


@cython.final
cdef class ImpactQueue:
    cdef Tables tables
    cdef double[::1] times
    cdef int[::1] heap, meetings
    cdef int size, added, a, b
    cdef double time

    cdef int clear(self) except -1
    cdef int add(self, ShapeRow a, ShapeRow b, double time) except -1
    cdef bint advance(self) except -1
    cdef object drop_heaps(self, int most)
    cdef int _take_first(self) except -1
    cdef int _lift(self, Py_ssize_t hole, int meeting, double time) except -1
    cdef bint _wins_tie(self, int first, int second) except -1
