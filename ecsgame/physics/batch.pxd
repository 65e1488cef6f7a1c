cimport cython

from ecsgame.physics.link cimport Link
from ecsgame.physics.slots cimport Slots

cdef int LANES
cdef double FASTEST_PUSH_OUT


@cython.final
cdef class Batch:
    cdef list links
    cdef int count, points
    cdef int slot_a[16]
    cdef int slot_b[16]
    cdef double mass_a[16]
    cdef double inertia_a[16]
    cdef double mass_b[16]
    cdef double inertia_b[16]
    cdef double normal_x[16]
    cdef double normal_y[16]
    cdef double rub_a[16]
    cdef double rub_b[16]
    cdef double rub_mass[16]
    cdef double friction[16]
    cdef double grip[16]
    cdef double stiffness[16]
    cdef double softness[16]
    cdef double a_x[16]
    cdef double a_y[16]
    cdef double a_spin[16]
    cdef double b_x[16]
    cdef double b_y[16]
    cdef double b_spin[16]
    cdef double total[16]
    cdef double base[2][16]
    cdef double separation[2][16]
    cdef double lever_a[2][16]
    cdef double lever_b[2][16]
    cdef double mass[2][16]
    cdef double push[2][16]

    cdef int clear(self) except -1
    cdef int add(self, Link link, double stiffness, double softness) except -1
    cdef void warm_start(self, Slots slots) noexcept
    cdef void solve(self, Slots slots, double rate) noexcept
    cdef void relax(self, Slots slots, double rate) noexcept
    cdef void measure(self, Slots slots) noexcept
    cdef int store(self) except -1
    cdef void _gather(self, Slots slots) noexcept
    cdef void _scatter(self, Slots slots) noexcept
    cdef inline void _hold_apart(self, int point, double rate, double soft) noexcept
    cdef inline void _rub(self) noexcept
    cdef inline void _apply(self, Py_ssize_t lane, double x, double y, double twist_a, double twist_b) noexcept
