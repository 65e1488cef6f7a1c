cimport cython
from cpython.object cimport PyObject_GenericSetAttr as set_attribute

from ecsgame.core.columns cimport Columns


@cython.no_gc
cdef class Attached:
    cdef Columns _columns
    cdef int _slot, _kind


@cython.no_gc
cdef class Watched(Attached):
    cdef set _sharers
