cimport cython
from cpython.list cimport PyList_GET_ITEM
from libc.math cimport cos, fabs, sin

from ecsgame.render.atlas cimport Region
from ecsgame.render.batch cimport Batch, faded
from ecsgame.render.painter cimport Painter
from ecsgame.render.prefetch cimport prefetch_row
from ecsgame.features.sprites.components cimport Sprite

cdef enum:
    _SPRITE_BYTES = 128  # to prefetch

# For 16 bytes or more. A call to memcmp takes longer than the comparison.
cdef extern from *:
    """
    #if defined(__GNUC__)
    static inline int ecsgame_same_bytes(const void *a, const void *b, size_t size) {
        unsigned long long __attribute__((vector_size(16))) first, second, differences = {0, 0};
        for (size_t at = 0; at < size; at += 16) {
            size_t from = at + 16 > size ? size - 16 : at;
            memcpy(&first, (const char *)a + from, 16);
            memcpy(&second, (const char *)b + from, 16);
            differences |= first ^ second;
        }
        return !(differences[0] | differences[1]);
    }
    #else
    #define ecsgame_same_bytes(a, b, size) (!memcmp(a, b, size))
    #endif
    """
    bint same_bytes "ecsgame_same_bytes" (const void *a, const void *b, size_t size) noexcept


@cython.final
cdef class Cutout:
    cdef Region region
    cdef object frame
    cdef double width, height, whole_width, whole_height, x, y
    cdef bint rotated


cdef class SpritePainter(Painter):
    cdef dict cutouts, picture_cutouts, colors
    cdef list row_tints
    cdef unsigned int[::1] row_colors
    cdef Cutout cutout
    cdef object image, tint
    cdef unsigned int color
    cdef Sprite last

    cpdef paint(self, object entity, object drawing, object companion, double x, double y, double angle)
    cdef Py_ssize_t end_of_likeness(
        self, list drawings, list companions, Py_ssize_t start, Py_ssize_t end
    ) except -1
    cdef Py_ssize_t _end_of_tinted(self, list drawings, Py_ssize_t start, Py_ssize_t end) except -1
    cdef inline int _set_paint(self, Sprite sprite) except -1
    cdef object _color(self, object tint)
    cdef Cutout _cutout(self, object image, object frame)


cdef inline bint same_from_scale(list drawings, Py_ssize_t row, Sprite last) noexcept:
    cdef size_t start = <char*>&last.scale - <char*><void*>last
    return same_bytes(<char*>PyList_GET_ITEM(drawings, row) + start, &last.scale, sizeof(Sprite) - start)


cdef inline bint _same_but_for_color(list drawings, Py_ssize_t row, Sprite last) noexcept
