cdef class Exclusive:
    cdef public long long _owner
