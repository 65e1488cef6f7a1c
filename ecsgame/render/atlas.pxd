cimport cython


@cython.final
cdef class Region:
    cdef readonly object page
    cdef readonly long long left, top, width, height
    cdef object atlas
    cdef dict parts
    cdef Region halved

    cpdef Region part(self, long long left, long long top, long long width, long long height)
    cpdef Region smaller(self)
