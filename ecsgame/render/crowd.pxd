cimport cython
from libc.math cimport NAN as nan, ceil, fabs, fmod

from ecsgame.core.columns cimport ROTATION, Columns
from ecsgame.core.stretches cimport any_has, side_by_side
from ecsgame.core.tables cimport Table
from ecsgame.core.wide cimport wide_index, wide_void
from ecsgame.render.batch cimport Batch
from ecsgame.render.painter cimport Painter
from ecsgame.render.poses cimport Poses, short_way
from ecsgame.render.quads cimport INSTANCE_WORDS, SPUN

cdef enum:
    BLOCK = 128


@cython.final
cdef class Crowd:
    cdef Table table
    cdef Painter painter
    cdef Batch batch
    cdef Poses poses
    cdef Columns columns
    cdef list drawings
    cdef Py_ssize_t kept
    cdef double angle, foot, reach_x, reach_y
    cdef unsigned int fill
    cdef int has
    cdef bint snaps, by_y, spins
    cdef double[BLOCK] x, y, glides
    cdef long long[BLOCK] seen
    cdef float[BLOCK] across, down, radians

    cdef int begin(self, Py_ssize_t most, double x, double y, double angle, bint snaps, bint by_y) except -1
    cdef Py_ssize_t copy(self, Py_ssize_t start, Py_ssize_t end) noexcept
    cdef wide_index _locate(self, Py_ssize_t start, Py_ssize_t count) noexcept
    cdef inline void _interpolate(self, Py_ssize_t i, Py_ssize_t slot, bint is_kept) noexcept
    cdef Py_ssize_t _turn(self, Py_ssize_t start, Py_ssize_t count) noexcept
    cdef wide_void _project(self, Py_ssize_t count) noexcept
    cdef void _add_instances(self, Py_ssize_t start, Py_ssize_t count, bint turned) noexcept


cdef double rounded(double number) noexcept
