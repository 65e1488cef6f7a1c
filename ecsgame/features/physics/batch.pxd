cimport cython

from ecsgame.features.physics.link cimport Link
from ecsgame.features.physics.slots cimport Slots

# A function that returns `wide_void` is compiled twice, and the loader picks AVX2's four lanes at a time where
# the processor has them. Each lane is rounded alike in both. Only GCC with glibc is asked to do this.
cdef extern from *:
    """
    #if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 8 && !defined(__clang__)
    /* Cython repeats the return type on pointers to the function, where the attribute means nothing. */
    #pragma GCC diagnostic ignored "-Wattributes"
    #define ECSGAME_WIDE_VOID __attribute__((target_clones("avx2", "default"))) void
    #else
    #define ECSGAME_WIDE_VOID void
    #endif
    """
    ctypedef void wide_void "ECSGAME_WIDE_VOID"

cdef int LANES
cdef double FASTEST_PUSH_OUT, WORST_CONDITION


@cython.final
cdef class Batch:
    cdef list links
    cdef int count
    cdef int[16] slot_a, slot_b
    cdef double[16] mass_a, inertia_a, mass_b, inertia_b, normal_x, normal_y
    cdef double[16] rub_a, rub_b, rub_mass, friction, grip
    cdef double[16] stiffness, softness, paired, shared, total
    cdef double[16] a_x, a_y, a_spin, b_x, b_y, b_spin
    cdef double[2][16] base, lever_a, lever_b, own, push, separation
    cdef double[2][16] first_mass, second_mass, from_first, from_second, from_before

    cdef int clear(self) except -1
    cdef int add(self, Link link, double stiffness, double softness) except -1
    cdef wide_void prepare(self, Slots slots) noexcept
    cdef wide_void warm_start(self, Slots slots) noexcept
    cdef wide_void solve(self, Slots slots, double rate) noexcept
    cdef wide_void relax(self, Slots slots, double rate) noexcept
    cdef int store(self) except -1
    cdef inline void _invert(self, int soft) noexcept
    cdef inline void _measure(self, Slots slots) noexcept
    cdef inline void _gather(self, Slots slots) noexcept
    cdef inline void _scatter(self, Slots slots) noexcept
    cdef inline void _hold_apart(self, int soft, double rate) noexcept
    cdef inline double _shortfall(self, Py_ssize_t lane, int point, int soft, double rate) noexcept
    cdef inline void _rub(self) noexcept
    cdef inline void _apply(self, Py_ssize_t lane, double x, double y, double twist_a, double twist_b) noexcept
