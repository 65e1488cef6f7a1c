cimport cython
from libc.math cimport fabs, sqrt
from ecsgame.maths cimport cos, sin

from ecsgame.geometry.shapes cimport Shape


@cython.final
@cython.no_gc
cdef class Obstacle:
    cdef double left, top, right, bottom
    cdef long long entity, visit
    cdef unsigned int category
    cdef Shape shape
    cdef double x, y, angle, radius, away_x, away_y
    cdef tuple points

    cdef double distance(self, double x, double y) noexcept
    cdef bint is_within(self, double reach, double x, double y, double end_x, double end_y) noexcept


@cython.final
cdef class Obstacles:
    cdef list buckets
    cdef double left, top, per_pixel
    cdef readonly double size
    cdef Py_ssize_t columns, rows
    cdef long long visit

    cdef int file(self, Obstacle obstacle, bint present) except -1
    cdef Py_ssize_t _column(self, double x) noexcept
    cdef Py_ssize_t _row(self, double y) noexcept


@cython.final
cdef class Disc:
    cdef Obstacles obstacles
    cdef double radius, x, y
    cdef unsigned int mask
    cdef long long ignored

    cdef bint passes(self, double x, double y, double end_x, double end_y, int tight) noexcept
    cdef bint _is_blocked(
        self, Obstacle obstacle, double x, double y, double end_x, double end_y, int tight
    ) noexcept
    cdef bint _is_beside(self, Obstacle obstacle, double x, double y, double across, double down) noexcept
    cdef double push_out(self, double x, double y, double reach) noexcept


cpdef enum:
    STRICT = 0
    TIGHT_START = 1
    TIGHT_END = 2

cdef Py_ssize_t index_within(double place, Py_ssize_t count) noexcept
