# Inline, so that they are vectorised with the loops that call them. stretches.py says what they do.

from ecsgame.core.columns cimport Columns


cdef inline bint side_by_side(int[::1] slots, Py_ssize_t start, Py_ssize_t end) noexcept:
    cdef Py_ssize_t row
    cdef int gaps = 0, expected = slots[start]
    if expected < 0 or slots[end - 1] - expected != end - 1 - start:
        return False
    for row in range(start, end):
        gaps |= slots[row] ^ expected
        expected += 1
    return not gaps


cdef inline int any_has(Columns columns, Py_ssize_t start, Py_ssize_t end) noexcept:
    cdef Py_ssize_t slot
    cdef unsigned char has = 0
    for slot in range(start, end):
        has |= columns.has[slot]
    return has
