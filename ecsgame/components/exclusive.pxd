from ecsgame.components.watched cimport Watched


cdef class Exclusive(Watched):
    cdef public long long _owner
