from ecsgame.features.bounds.components cimport Bounds
from ecsgame.features.physics.components cimport Collider
from ecsgame.core.columns cimport BODY, COLLIDER, POSITION, VELOCITY, Columns
from ecsgame.core.tables cimport Table
from ecsgame.core.wide cimport wide_index
from ecsgame.geometry.shapes cimport Shape


cdef wide_index _next_outside(Columns columns, Py_ssize_t slot, Py_ssize_t end, double width, double height) noexcept
