cimport cython
from libc.math cimport fabs

from ecsgame.core.columns cimport BODY, COLLIDER
from ecsgame.core.motion cimport Acceleration
from ecsgame.features.physics.aabb cimport Aabb
from ecsgame.features.physics.broad_phase cimport BroadPhase
from ecsgame.features.physics.changes cimport Changes, Inbox
from ecsgame.features.physics.components cimport Body, Collider
from ecsgame.features.physics.indices cimport Indices
from ecsgame.features.physics.limits cimport ALL_BITS, FARTHEST, LIGHTEST, RADIANS, check_collider, wrong_type
from ecsgame.features.physics.rows cimport BodyRow, ShapeRow
from ecsgame.features.physics.tables cimport Tables
from ecsgame.geometry.outline cimport NOTHING, Outline, Solid, solid_of
from ecsgame.maths cimport cos, sin

cdef long long HASH_BITS


@cython.final
cdef class Source:
    cdef Collider collider
    cdef Body body
    cdef Acceleration acceleration
    cdef object tags
    cdef bint complete
    cdef int parts
    cdef Solid solid


@cython.final
cdef class Bodies:
    cdef Tables tables
    cdef Changes changes
    cdef Inbox inbox
    cdef readonly BroadPhase broad_phase
    cdef dict by_entity
    cdef Indices by_slot
    cdef list sources, departed
    cdef readonly Indices active
    cdef Aabb box
    cdef bint regrouped_sleepers

    cdef int follow_entities(self) except -1
    cdef int read_changes(self) except -1
    cdef int watch(self, frozenset tag_pairs) except -1
    cdef int activate(self, BodyRow body) except -1
    cdef int make_static(self, BodyRow body) except -1
    cdef int turn_to(self, BodyRow body, double angle) except -1
    cdef ShapeRow shape_of(self, object entity, int part) except NULL
    cdef ShapeRow part_of(self, BodyRow body, int part) except NULL
    cdef BodyRow add_departed(self, object entity, int parts) except NULL
    cdef int release(self, BodyRow body) except -1
    cdef BodyRow _add(self, object entity) except NULL
    cdef int _add_shapes(self, BodyRow body, int count) except -1
    cdef int _retire(self, BodyRow body) except -1
    cdef int _deactivate(self, BodyRow body) except -1
    cdef int _leave_slot(self, BodyRow body) except -1
    cdef BodyRow _bind(self, object entity, dict components) except NULL
    cdef int _read(self, BodyRow body) except -1
    cdef int _weigh(self, BodyRow body, Source source, Solid solid) except -1
    cdef int _reshape(self, BodyRow body, Source source, Solid solid) except -1
    cdef int _read_collider(self, BodyRow body, Collider collider, object tags) except -1
    cdef int _forget_audiences(self, BodyRow body) except -1
