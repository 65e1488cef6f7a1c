cimport cython
from libc.math cimport fabs, fmod, sqrt

from ecsgame.features.animation.components cimport Animation
from ecsgame.features.sprites.components cimport Sprite
from ecsgame.core.motion cimport Velocity, get_x, get_y
from ecsgame.core.tables cimport Table

cdef int take_up_clip(Animation animation) except -1
cdef int face(Animation animation, Sprite sprite, double x, double y) except -1


@cython.final
@cython.no_gc
cdef class Cue:
    cdef object sheet, grid, margin, spacing, clip, listed, fps, direction, headings, heading, clips
    cdef bint flipped
    cdef list pictures, ends
    cdef double rate, cycle, once, length
    cdef Py_ssize_t index

    cdef bint fits(self, Animation animation) except -1
    cdef int show(self, Animation animation, Sprite sprite, double time) except -1


@cython.final
cdef class Player:
    cdef object world
    cdef readonly object assets
    cdef dict timelines
    cdef list cues
    cdef double tick_rate

    cpdef count_all(self, Table table)
    cpdef play_all(self, Table table)
    cpdef Cue play(self, object entity, Animation animation, Sprite sprite, Cue cue)
    cdef Cue _cue(self, Animation animation)
