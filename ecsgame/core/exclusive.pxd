from ecsgame.core.watched cimport Watched


cdef class Exclusive(Watched):
    cdef public long long _owner
