cimport cython

cdef dict ESPER


@cython.final
cdef class EsperContext:
    cdef readonly object name, ids, by_type, handlers
    cdef readonly dict entities, single_cache, joint_cache, processors_by_type
    cdef readonly set dead
    cdef readonly list processors
    cdef readonly bint lent

    cpdef bint changed_directly(self) except -1
