# Hints that memory will soon be read. They change no result.
# A loop that follows pointers otherwise waits about 100 ns at each object that is not in the cache.

cdef extern from *:
    """
    #if defined(__GNUC__)
    #define ecsgame_prefetch_line(address) __builtin_prefetch(address)
    #define ecsgame_rarely(condition) __builtin_expect(condition, 0)
    /* GCC drops a call to a function that only prefetches, unless it has been inlined first. */
    #define ECSGAME_HINT static inline __attribute__((always_inline))
    #else
    #define ecsgame_prefetch_line(address) ((void)(address))
    #define ecsgame_rarely(condition) (condition)
    #define ECSGAME_HINT static CYTHON_INLINE
    #endif

    ECSGAME_HINT void ecsgame_prefetch(void *start, int size) {
        for (int at = 0; at < size; at += 64) ecsgame_prefetch_line((char *)start + at);
    }

    ECSGAME_HINT void ecsgame_prefetch_item(PyObject *list, Py_ssize_t index, int size) {
        if ((size_t)index < (size_t)PyList_GET_SIZE(list)) ecsgame_prefetch(PyList_GET_ITEM(list, index), size);
    }

    /* An object may start anywhere in a cache line, so its numbers are often in the next. */
    ECSGAME_HINT void ecsgame_prefetch_point(void *point) { ecsgame_prefetch_line((char *)point + 32); }

    ECSGAME_HINT void ecsgame_prefetch_point_at(PyObject *list, Py_ssize_t index) {
        if ((size_t)index < (size_t)PyList_GET_SIZE(list)) ecsgame_prefetch_point(PyList_GET_ITEM(list, index));
    }

    ECSGAME_HINT void ecsgame_prefetch_entry(PyObject *list, Py_ssize_t index) {
        ecsgame_prefetch_line(((PyListObject *)list)->ob_item + index);
    }

    ECSGAME_HINT void ecsgame_prefetch_nested(void *pairs, Py_ssize_t index) {
        PyObject *list = (PyObject *)pairs;
        if (ecsgame_rarely(index + 24 >= PyList_GET_SIZE(list))) return;
        ecsgame_prefetch_line(PyList_GET_ITEM(list, index + 24));
        PyObject *later = PyList_GET_ITEM(list, index + 16), *sooner = PyList_GET_ITEM(list, index + 8);
        if (ecsgame_rarely(later == Py_None || sooner == Py_None)) return;
        ecsgame_prefetch_line(PyTuple_GET_ITEM(later, 0));
        ecsgame_prefetch_line(PyTuple_GET_ITEM(later, 1));
        PyObject *parts = PyTuple_GET_ITEM(sooner, 1);
        ecsgame_prefetch_line(PyTuple_GET_ITEM(parts, 0));
        ecsgame_prefetch_line(PyTuple_GET_ITEM(parts, PyTuple_GET_SIZE(parts) - 1));
    }
    """
    void prefetch "ecsgame_prefetch" (void *start, int size) noexcept
    void prefetch_nested "ecsgame_prefetch_nested" (void *pairs, Py_ssize_t index) noexcept
    void prefetch_point "ecsgame_prefetch_point" (void *point) noexcept
    void prefetch_point_at "ecsgame_prefetch_point_at" (list points, Py_ssize_t index) noexcept
    void prefetch_entry "ecsgame_prefetch_entry" (list items, Py_ssize_t index) noexcept
    void prefetch_item "ecsgame_prefetch_item" (list items, Py_ssize_t index, int size) noexcept
