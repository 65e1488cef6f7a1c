# A loop that follows pointers would otherwise wait at each object that is not in the cache.

cdef extern from *:
    """
    #if defined(__GNUC__)
    /* GCC drops a call to a function that only prefetches, unless it has been inlined first. */
    static inline __attribute__((always_inline))
    void ecsgame_prefetch_row(PyObject *list, Py_ssize_t index, int size) {
        if (index < PyList_GET_SIZE(list)) {
            char *item = (char *)PyList_GET_ITEM(list, index);
            for (int at = 16; at < size; at += 64) __builtin_prefetch(item + at);
            __builtin_prefetch(item + size - 1);
        }
    }
    #else
    #define ecsgame_prefetch_row(list, index, size)
    #endif
    """
    void prefetch_row "ecsgame_prefetch_row" (list items, Py_ssize_t index, int size) noexcept
