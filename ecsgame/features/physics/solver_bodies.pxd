cimport cython

from ecsgame.core.columns cimport grown
from ecsgame.features.physics.indices cimport Indices
from ecsgame.features.physics.rows cimport BodyRow
from ecsgame.features.physics.tables cimport Tables

cdef int COLOURS


@cython.final
cdef class SolverBodies:
    cdef Tables tables
    cdef Indices rows
    cdef readonly double[::1] velocities, moves, inverse_masses
    cdef double[::1] gains
    cdef int[::1] loads, overflows
    cdef long long[::1] colours
    cdef double step

    cdef int clear(self, double step) except -1
    cdef int add(self, BodyRow body) except -1
    cdef void clear_colours(self) noexcept
    cdef int take_colour(self, BodyRow first, BodyRow second) noexcept
    cpdef void apply_impulse(self, int index, double x, double y, double twist) noexcept
    cdef void integrate_velocities(self) noexcept
    cdef void integrate_positions(self) noexcept
    cdef int store(self, BodyRow body) except -1
    cdef int _grow(self, int size) except -1
