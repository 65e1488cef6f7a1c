cimport cython
from libc.math cimport fabs, sqrt
from ecsgame.maths cimport cos, sin

from ecsgame.features.characters.components cimport Character
from ecsgame.core.motion cimport Velocity, get_x, get_y, set_x, set_y
from ecsgame.features.physics.components cimport Collider
from ecsgame.features.physics.shape_index cimport PlacedShape
from ecsgame.features.characters.mover cimport FOOTHOLD, MOST_BENDS, Mover
from ecsgame.features.characters.probe cimport CLEAR, EXACT, SINK, Probe

cdef double LONGEST_RIDE, LEAST_SNAP, STEEPEST_SNAP


@cython.final
cdef class Walker:
    cdef Mover mover
    cdef Probe probe
    cdef Character character
    cdef Velocity velocity
    cdef object last_floor
    cdef double conveyed, dt

    cdef int start(self, Character character, Velocity velocity, double dt) except -1
    cdef int move(self, double gravity, double dt) except -1
    cdef double fall(self, Character character, Velocity velocity, double gravity, double dt) except? -1
    cdef int _ride(self, PlacedShape floor, double dt) except -1
    cdef int _let_sleep(self) except -1
    cdef bint _board(self, PlacedShape floor) except -1
    cdef double _feet(self) noexcept
    cdef int _rise_out_of(self, PlacedShape floor, double growth) except -1
    cdef int _walk(self, double x) except -1
    cdef int _keep_to_floor(self, double walked, double climbed) except -1
    cdef int _meet_wall(self, double x, double y, double fraction) except -1
    cdef bint _step(self, double x) except -1
    cdef int _fly(self, double x, double fall) except -1
    cdef void _stop(self, double x) noexcept
    cdef int _rank(self, PlacedShape floor) except -1
    cdef int _stand(self) except -1
