cimport cython

from ecsgame.features.physics.aabb cimport Aabb
from ecsgame.features.physics.grid cimport Grid
from ecsgame.features.physics.indices cimport Indices
from ecsgame.features.physics.limits cimport ALL_BITS
from ecsgame.features.physics.pairs cimport Pairs
from ecsgame.features.physics.rows cimport ShapeRow

cdef int MOST_FILTERS


@cython.final
cdef class Layer:
    cdef Grid static, moving
    cdef int size


@cython.final
cdef class Filter:
    cdef bint mixed, dynamic, sensor
    cdef long long category, collision, contact
    cdef Layer layer
    cdef list partners

    cdef bint may_push(self, Filter other) except -1
    cdef bint may_overlap(self, Filter other) except -1


@cython.final
cdef class Group:
    cdef int index
    cdef Filter masks
    cdef Layer layer
    cdef frozenset tags
    cdef list sensed


@cython.final
cdef class BroadPhase:
    cdef dict filters, partner_tags, sensed, group_of, handles
    cdef list solid, groups
    cdef frozenset tag_pairs
    cdef readonly list sensing
    cdef int most_sensed
    cdef Aabb box
    cdef readonly Pairs pairs
    cdef Indices found

    cdef int watch(self, frozenset tag_pairs) except -1
    cdef int enrol(self, ShapeRow shape, object names) except -1
    cdef int withdraw(self, ShapeRow shape) except -1
    cdef int make_static(self, ShapeRow shape) except -1
    cdef int make_moving(self, ShapeRow shape) except -1
    cdef frozenset tags_of(self, ShapeRow shape)
    cdef int clear_solid(self) except -1
    cdef int cover_solid(self, ShapeRow shape, double dt) except -1
    cdef Pairs find_solid(self)
    cdef Indices search_solid(self, ShapeRow shape, Aabb box)
    cdef bint has_sensing(self) except -1
    cdef int clear_sensed(self) except -1
    cdef int cover_sensed(self, ShapeRow shape, Aabb box) except -1
    cdef Pairs find_sensed(self)
    cdef int _search(self, Grid grid, Aabb box) except -1
    cdef Pairs _find(self, list layers)
    cdef Group _add_group(self, object masks, object tags)
    cdef Filter _filter_for(self, object masks)
    cdef Layer _sensed_layer(self, object tag, Filter own)
