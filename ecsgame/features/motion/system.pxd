from ecsgame.core.columns cimport COLLIDER, MOVED, VELOCITY, Columns
from ecsgame.core.motion cimport Acceleration
from ecsgame.core.tables cimport Table


cdef void _advance(double[::1] places, double[::1] speeds, int[::1] rows, Py_ssize_t count, double dt) noexcept
cdef bint _stays_finite(double[::1] places, double[::1] speeds, Py_ssize_t count, double dt) noexcept
cdef int _refuse_lost(Table table, double[::1] places, double[::1] speeds, double dt, str what) except -1
