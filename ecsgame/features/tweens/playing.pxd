cimport cython

from ecsgame.core.store cimport Store
from ecsgame.core.tables cimport Table
from ecsgame.features.tweens.components cimport Tween
from ecsgame.features.tweens.tracks cimport Track


@cython.final
cdef class Player:
    cdef object world
    cdef Store store
    cdef public object boosts
    cdef dict boosted
    cdef bint leading

    cdef int _play_entity(self, object entity, Tween own, object several) except -1
    cdef int _play(self, object entity, list running) except -1
    cdef bint _advance(self, object entity, Tween tween, list running) except -1
    cdef Track _track(self, object entity, Tween tween)
    cdef object _read(self, Track track, Tween tween)
    cdef int _write(self, Track track, object value) except -1
    cdef int _follow_drift(self, Track track, Tween tween) except -1
