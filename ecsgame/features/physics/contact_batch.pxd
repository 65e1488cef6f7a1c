cimport cython

from ecsgame.core.wide cimport wide_void
from ecsgame.features.physics.rows cimport ContactRow
from ecsgame.features.physics.solver_bodies cimport SolverBodies
from ecsgame.features.physics.tables cimport Tables

cdef int LANES
cdef double FASTEST_PUSH_OUT, WORST_CONDITION


@cython.final
cdef class ContactBatch:
    cdef int count
    cdef int[16] contacts, at_a, at_b
    cdef double[16] inverse_mass_a, inverse_inertia_a, inverse_mass_b, inverse_inertia_b, normal_x, normal_y
    cdef double[16] tangent_lever_a, tangent_lever_b, tangent_mass, friction, surface_speed, tangent_impulse
    cdef double[16] stiffness, softness, paired, shared, total
    cdef double[16] a_x, a_y, a_spin, b_x, b_y, b_spin
    cdef double[2][16] base, lever_a, lever_b, own, normal_impulse, separation
    cdef double[2][16] first_mass, second_mass, from_first, from_second, from_before

    cdef void add(self, ContactRow contact, SolverBodies bodies, double stiffness, double softness) noexcept
    cdef wide_void prepare(self, SolverBodies bodies) noexcept
    cdef wide_void warm_start(self, SolverBodies bodies) noexcept
    cdef wide_void solve(self, SolverBodies bodies, double rate) noexcept
    cdef wide_void relax(self, SolverBodies bodies, double rate) noexcept
    cdef void store(self, Tables tables) noexcept
    cdef inline void _invert(self, int soft) noexcept
    cdef inline void _measure(self, SolverBodies bodies) noexcept
    cdef inline void _gather(self, SolverBodies bodies) noexcept
    cdef inline void _scatter(self, SolverBodies bodies) noexcept
    cdef inline void _solve_normal(self, int soft, double rate) noexcept
    cdef inline double _shortfall(self, Py_ssize_t lane, int point, int soft, double rate) noexcept
    cdef inline void _solve_friction(self) noexcept
    cdef inline void _apply(
        self, Py_ssize_t lane, double x, double y, double twist_a, double twist_b
    ) noexcept
