cimport cython

from ecsgame.core.columns cimport Columns
from ecsgame.core.tables cimport Table
from ecsgame.features.navigation.obstacles cimport Obstacle, Obstacles
from ecsgame.features.physics.components cimport Collider


@cython.final
cdef class Walls:
    cdef object world, area
    cdef Table table
    cdef list known, unfiled
    cdef readonly Obstacles obstacles
    cdef readonly object extent

    cdef object _note(self, Obstacle obstacle, bint present)
    cdef bint _is_carried(self, object link) except -1
