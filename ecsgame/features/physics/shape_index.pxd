cimport cython
from libc.math cimport fabs

from ecsgame.core.columns cimport COLLIDER, Columns
from ecsgame.core.motion cimport Position
from ecsgame.features.physics.aabb cimport PADDING, Aabb
from ecsgame.features.physics.changes cimport Changes, Inbox
from ecsgame.features.physics.components cimport Collider
from ecsgame.features.physics.grid cimport Grid
from ecsgame.features.physics.indices cimport Indices
from ecsgame.features.physics.limits cimport (
    ALL_BITS,
    FARTHEST,
    RADIANS,
    check_collider,
    check_pose,
    wrong_type,
)
from ecsgame.geometry.outline cimport Outline, Solid, solid_of
from ecsgame.maths cimport cos, sin


@cython.final
cdef class PlacedShape:
    cdef double x, y, angle, sine, left, top, right, bottom, cosine, restitution
    cdef int item, handle
    cdef list tagged
    cdef PlacedShape next
    cdef readonly object entity
    cdef readonly int part
    cdef Solid solid
    cdef Outline outline
    cdef long long category, collision
    cdef bint sensor, one_way, is_character, has_parent
    cdef Position position
    cdef object body, velocity


@cython.final
cdef class ShapeIndex:
    cdef object world
    cdef Changes changes
    cdef Columns columns
    cdef Aabb box
    cdef readonly Grid grid
    cdef dict by_tag, by_entity
    cdef list by_slot, shapes
    cdef Indices free

    cpdef void refresh(self) except *
    cdef PlacedShape first_part(self, object entity)
    cdef list within(self, Aabb box, long long mask, object tag)
    cdef bint carries(self, PlacedShape shape, PlacedShape other) except -1
    cdef bint pushed_by(self, PlacedShape shape, PlacedShape other) except -1
    cdef void _read(self, int slot) except *
    cdef int _add(self, PlacedShape shape, int slot) except -1
    cdef int _remove(self, object entity) except -1
    cdef int _place(self, PlacedShape first, int slot) except -1
    cdef int _turn(self, PlacedShape shape, double angle) except -1
    cdef int _cover(self, PlacedShape shape) except -1
    cdef Grid _grid_of(self, object tag)
    cdef int _tag(self, PlacedShape shape, Grid grid) except -1
