cimport cython
from libc.math cimport fabs

from ecsgame.core.motion cimport Velocity, get_x, get_y, set_x, set_y
from ecsgame.features.physics.shape_index cimport PlacedShape
from ecsgame.features.characters.probe cimport CLEAR, EXACT, Probe

cdef int MOST_BENDS, MOST_PUSHES
cdef double FOOTHOLD, ENTRY


@cython.final
cdef class Mover:
    cdef object space, underfoot
    cdef dict bodies, driven
    cdef list path, bumped
    cdef Probe probe
    cdef double down, level, slid_x, slid_y, borne_x, borne_y, moved_x, moved_y

    cdef int start(self, PlacedShape shape, double x, double y) except -1
    cdef int finish(self) except -1
    cdef bint is_floor(self, double normal_y) noexcept
    cdef bint has_moved(self, PlacedShape other, double dt) except -1
    cdef double advance(self, double x, double y) except? -1
    cdef int go(self, double x, double y, double fraction) except -1
    cdef bint slide(self, double x, double y) except -1
    cdef int force(self, double x, double y) except -1
    cdef int give_way(self, double dt) except -1
    cdef int enter_one_way(self) except -1
    cdef object get_free(self, bint passing)
    cdef int shove(self, Velocity velocity, double wanted_x, double wanted_y, double strength, double dt) except -1
    cdef double _overlap(self, PlacedShape other, bint passing) except? -1
    cdef int _push(self, PlacedShape other, double depth, bint forced) except -1
    cdef int _touch(self, PlacedShape other, double normal_x, double normal_y) except -1
