# Hints that memory will soon be read. They change no result.
# A loop that follows pointers otherwise waits about 100 ns at each object that is not in the cache.

cdef extern from *:
    """
    #if defined(__GNUC__)
    #define ecsgame_prefetch_line(address) __builtin_prefetch(address)
    #else
    #define ecsgame_prefetch_line(address) ((void)(address))
    #endif

    static CYTHON_INLINE void ecsgame_prefetch(void *start, int size) {
        for (int at = 0; at < size; at += 64) ecsgame_prefetch_line((char *)start + at);
    }

    static CYTHON_INLINE void ecsgame_prefetch_item(PyObject *list, Py_ssize_t index, int size) {
        if (index < PyList_GET_SIZE(list)) ecsgame_prefetch(PyList_GET_ITEM(list, index), size);
    }
    """
    void prefetch "ecsgame_prefetch" (void *start, int size) noexcept
    void prefetch_item "ecsgame_prefetch_item" (list items, Py_ssize_t index, int size) noexcept
