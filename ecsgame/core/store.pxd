cimport cython

from ecsgame.core.exclusive cimport Exclusive
from ecsgame.core.columns cimport COLLIDER, Columns
from ecsgame.core.context cimport EsperContext
from ecsgame.core.slots cimport Slots
from ecsgame.core.tables cimport Table
from ecsgame.core.watched cimport Attached


@cython.final
cdef class Archetype:
    cdef list tables, hooks
    cdef bint checked


@cython.final
cdef class Store:
    cdef readonly EsperContext context
    cdef readonly dict entities, dying, by_tag, hooks, kinds
    cdef readonly Columns columns
    cdef readonly Py_ssize_t restores
    cdef Slots slots
    cdef object __weakref__
    cdef public Py_ssize_t most_entities
    cdef dict tables, archetypes, single_cache, joint_cache
    cdef set dead
    cdef object by_type, ids, announce
    cdef public bint announcing

    cpdef sync(self)
    cdef changed(self)
    cdef Archetype archetype(self, tuple kinds)
    cdef claim(self, object component, object entity)
    cdef tag(self, object entity, object tags)
    cdef untag(self, object entity, object tags)
    cpdef dict components(self, object entity)
    cpdef Py_ssize_t slot_of(self, object entity) except -2
    cpdef despawn(self, object entity)
