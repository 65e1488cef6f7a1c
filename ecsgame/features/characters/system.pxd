cimport cython
from libc.math cimport fabs
from ecsgame.maths cimport cos

from ecsgame.features.bounds.components cimport Bounds
from ecsgame.features.characters.components cimport Character
from ecsgame.core.motion cimport Position, Velocity, get_x, get_y, set_x, set_y
from ecsgame.core.tables cimport Table
from ecsgame.features.physics.shape_index cimport PlacedShape
from ecsgame.features.characters.mover cimport Mover
from ecsgame.features.characters.probe cimport EXACT, Probe
from ecsgame.features.characters.walker cimport Walker

cdef double THINNEST, LARGEST, RUNNING, UNDERFOOT


@cython.final
cdef class Turn:
    cdef object world, entity
    cdef readonly object space
    cdef Probe probe
    cdef Mover mover
    cdef Walker walker
    cdef double dt, gravity_x, gravity_y

    cdef object _stance(self, Character character, PlacedShape shape, double gravity)
    cdef void _orient(self, Character character, double gravity) noexcept
    cdef int _take(self, Character character, Position position, Velocity velocity, Bounds bounds) except -1
    cdef int _move(self, Character character, PlacedShape shape, Velocity velocity, double gravity) except -1
    cdef int _drift(self, Character character, Position position, Velocity velocity, double gravity) except -1
    cdef int _stand_on_edge(
        self, Character character, Position position, Velocity velocity, Bounds bounds, double feet
    ) except -1


cdef int _check(Character character, Velocity velocity, PlacedShape shape) except -1
cdef object _state(Character character, Velocity velocity, double down)
