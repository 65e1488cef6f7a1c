cimport cython

from ecsgame.render.atlas cimport Region

cpdef enum:
    MODEL_WORDS = 20
    SIZE = 12
    SECOND_COLOR = 16
    FORM = 17
    EXTRA = 18
    INSTANCE_WORDS = 5
    IMAGES = 1
    BOXES = 2
    CURVES = 4
    GRADIENTS = 8
    STROKES = 16
    TURNED = 32
    SPUN = 64
    FLASH = 128
    BLEND_SHIFT = 8
    PAGE_SHIFT = 10


cdef class Quads:
    cdef readonly object models, instances
    cdef readonly Py_ssize_t count, model_count
    cdef readonly list pages, effects
    cdef public int blend
    cdef public bint pixel_art
    cdef public double foot
    cdef float[::1] numbers, places, feet
    cdef unsigned int[::1] colors, fills
    cdef int[::1] looks
    cdef Py_ssize_t capacity, model_capacity
    cdef dict page_numbers
    cdef object page
    cdef int page_number, effect_number

    cpdef use_effect(self, object effect)
    cdef Py_ssize_t add_image(self, Region region, unsigned int tint, double sharpness) except -1
    cdef Py_ssize_t add_shape(self, int kind, double form, unsigned int fill, unsigned int second) except -1
    cdef void add_kind(self, int kind) noexcept
    cdef void set_size(self, Py_ssize_t at, double first, double second, double third, double fourth) noexcept
    cdef void set_corner(self, Py_ssize_t at, Py_ssize_t corner, double x, double y, double u, double v) noexcept
    cdef void set_rectangle(
        self, Py_ssize_t at, double x, double y, double cosine, double sine,
        double half_width, double half_height, double half_u, double half_v,
    ) noexcept
    cdef int reserve(self, Py_ssize_t more) except -1
    cdef double set_pivot(self, double x, double y) noexcept
    cdef int _turn_to(self, object page) except -1
    cdef Py_ssize_t _add_model(self, int look, double form, unsigned int fill, unsigned int second) except -1
