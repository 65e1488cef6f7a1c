from ecsgame.features.physics.indices cimport Indices
from ecsgame.features.physics.pairs cimport Pairs
from ecsgame.features.physics.rows cimport ShapeRow
from ecsgame.features.physics.tables cimport Tables

cdef extern from *:
    """
    #if defined(__GNUC__)
    #define ecsgame_prefetch(row, first, lines) \\
        for (int line = 0; line < (lines); line++) __builtin_prefetch((char *)(row) + 64 * ((first) + line))
    #else
    #define ecsgame_prefetch(row, first, lines) ((void)0)
    #endif
    """
    # Counted in cache lines from the start of a row.
    void prefetch "ecsgame_prefetch" (void *row, int first, int lines) noexcept

cdef enum:
    SECOND_HALF = 64


cdef void fetch_bodies(Tables tables, Indices rows, int i, int step, int lines) noexcept
cdef void fetch_contacts(Tables tables, Indices rows, int i, int lines) noexcept
cdef void fetch_contacts_and_shapes(Tables tables, Indices rows, int i) noexcept
cdef void fetch_pairs(Tables tables, Pairs pairs, Py_ssize_t i, int lines) noexcept
cdef void fetch_shape(ShapeRow shape) noexcept
