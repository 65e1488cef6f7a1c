cimport cython

from ecsgame.render.atlas cimport Region


cdef class Quads:
    cdef readonly object models, instances
    cdef readonly Py_ssize_t count, model_count
    cdef readonly list runs
    cdef float[::1] numbers, places
    cdef unsigned int[::1] colors
    cdef Py_ssize_t capacity, model_capacity
    cdef double least_across, most_across, least_down, most_down
    cdef object page
    cdef int kinds

    cdef Py_ssize_t add_image(self, Region region, unsigned int tint, double sharpness) except -1
    cdef int smooth_edges(self) except -1
    cdef Py_ssize_t add_shape(
        self, double half_width, double half_height, double radius,
        unsigned int fill, unsigned int outline, double outline_width, double form,
    ) except -1
    cdef void set_corner(self, Py_ssize_t at, Py_ssize_t corner, double x, double y, double u, double v) noexcept
    cdef void set_rectangle(
        self, Py_ssize_t at, double x, double y, double cosine, double sine,
        double half_width, double half_height, double half_u, double half_v,
    ) noexcept
    cdef int reserve(self, Py_ssize_t more) except -1
    cdef void stop_clamping(self, Py_ssize_t at) noexcept
    cdef int _begin_run(self, object page, int kind) except -1
    cdef Py_ssize_t _add_model(self) except -1
