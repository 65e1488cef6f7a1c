cimport cython
from libc.math cimport sqrt

from ecsgame.core.wide cimport wide_void
from ecsgame.features.joints.axes cimport STIFFNESS, Axes, drag_of
from ecsgame.features.joints.batch cimport ConstraintBatch
from ecsgame.features.joints.constraints cimport Constraint


cdef class Pins(ConstraintBatch):
    cdef double[16] mass_xx, mass_xy, mass_yy

    cdef void add_axes(self, Constraint constraint) noexcept
    cdef wide_void aim_axes(self) noexcept
    cdef wide_void solve_axes(self, double step, bint use_bias) noexcept
    @cython.final
    cdef inline void _pull(self, Py_ssize_t i, double drag, double rate, double forgotten, double share) noexcept


cdef class Targets(Pins):
    cdef void add_axes(self, Constraint constraint) noexcept
    cdef wide_void solve_axes(self, double step, bint use_bias) noexcept


cdef class Distances(ConstraintBatch):
    cdef void add_axes(self, Constraint constraint) noexcept
    cdef wide_void aim_axes(self) noexcept
    cdef wide_void solve_axes(self, double step, bint use_bias) noexcept


cdef class Rails(ConstraintBatch):
    cdef double[16] axis_x, axis_y

    cdef void add_axes(self, Constraint constraint) noexcept
    cdef wide_void aim_axes(self) noexcept
    cdef wide_void solve_axes(self, double step, bint use_bias) noexcept
    @cython.final
    cdef inline void _aim(self, Py_ssize_t i, Axes axes, double x, double y) noexcept
    @cython.final
    cdef void _decouple(self, Axes axes, Axes other) noexcept


cdef class Batched(Constraint):
    pass
