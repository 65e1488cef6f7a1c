# A function that returns one of these types is compiled twice, and the loader picks AVX2's four lanes at a time
# where the processor has them. Each lane is rounded alike in both. Only GCC with glibc is asked to do this.

cdef extern from *:
    """
    #if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 8 && !defined(__clang__)
    /* Cython repeats the return type on pointers to the function, where the attribute means nothing. */
    #pragma GCC diagnostic ignored "-Wattributes"
    #define ECSGAME_WIDE __attribute__((target_clones("avx2", "default")))
    #else
    #define ECSGAME_WIDE
    #endif
    """
    ctypedef void wide_void "ECSGAME_WIDE void"
    ctypedef Py_ssize_t wide_index "ECSGAME_WIDE Py_ssize_t"
