cimport cython
from cpython.object cimport PyObject_GenericSetAttr

from ecsgame.core.exclusive cimport Exclusive


@cython.final
cdef class Animation(Exclusive):
    cdef public object sheet, clip, grid, margin, spacing, clips, fps
    cdef public double speed
    cdef public object direction, loop, then
    cdef public bint despawn
    cdef public object event, follow, faces, headings, heading, frame
    cdef public bint finished
    cdef public object playing
    cdef public double elapsed
    cdef public bint then_is_new
