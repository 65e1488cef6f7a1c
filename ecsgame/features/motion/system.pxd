from ecsgame.core.columns cimport COLLIDER, MOVED, VELOCITY, Columns
from ecsgame.core.motion cimport Acceleration
from ecsgame.core.tables cimport Table
from ecsgame.core.wide cimport wide_index


cdef wide_index _move_block(Columns columns, int[::1] rows, Py_ssize_t start, Py_ssize_t end, double dt) noexcept
