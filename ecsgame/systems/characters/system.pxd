cimport cython
from libc.math cimport cos, fabs

from ecsgame.components.bounds cimport Bounds
from ecsgame.components.character cimport Character
from ecsgame.components.motion cimport Position, Velocity
from ecsgame.core.tables cimport Table
from ecsgame.physics.proxy cimport Proxy
from ecsgame.systems.characters.mover cimport Mover
from ecsgame.systems.characters.probe cimport EXACT, Probe
from ecsgame.systems.characters.walker cimport Walker

cdef double THINNEST, LARGEST, RUNNING


@cython.final
cdef class Turn:
    cdef object world, entity
    cdef readonly object space
    cdef Probe probe
    cdef Mover mover
    cdef Walker walker
    cdef double dt, gravity_x, gravity_y

    cdef int _take(self, Character character, Position position, Velocity velocity, Bounds bounds) except -1
    cdef int _move(self, Character character, Proxy proxy, Velocity velocity, double gravity) except -1
    cdef int _drift(self, Character character, Position position, Velocity velocity, double gravity) except -1
    cdef int _stand_on_edge(
        self, Character character, Position position, Velocity velocity, Bounds bounds, double feet
    ) except -1


cdef int _check(Character character, Velocity velocity, Proxy proxy) except -1
cdef object _state(Character character, Velocity velocity, double down)
