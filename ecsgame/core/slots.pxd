cimport cython

from ecsgame.core.columns cimport COLLIDER, Columns
from ecsgame.core.motion cimport Numbers
from ecsgame.core.watched cimport Attached, Watched


@cython.final
cdef class Slots:
    cdef Columns columns
    cdef dict kinds
    cdef list held

    cdef int kind_of(self, object component_type) except -1
    cdef Py_ssize_t find(self, dict components) except -2
    cdef Py_ssize_t follow(self, object entity, dict components, Py_ssize_t slot) except -2
    cdef int release(self, Py_ssize_t slot) except -1
    cdef int release_all(self) except -1
    cdef int attach(self, Py_ssize_t slot, int kind, Attached component) except -1
    cdef int detach(self, Py_ssize_t slot, int kind) except -1
