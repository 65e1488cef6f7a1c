cimport cython

from ecsgame.render.quads cimport INSTANCE_WORDS, Quads

cdef enum:
    BITS = 11
    BUCKETS = 2048


@cython.final
cdef class FootSort:
    cdef float[::1] feet
    cdef unsigned int[::1] bits, words
    cdef unsigned long long[::1] pairs, spare
    cdef int[::1] counts
    cdef Py_ssize_t capacity

    @cython.locals(words=cython.uint[::1], fills=cython.uint[::1])
    cdef int sort(self, Quads quads, Py_ssize_t start) except -1
    cdef int _reserve(self, Py_ssize_t count) except -1
    @cython.locals(pairs=cython.ulonglong[::1], spare=cython.ulonglong[::1], counts=cython.int[::1])
    cdef int _sort_digit(self, Py_ssize_t count, int digit) except -1
