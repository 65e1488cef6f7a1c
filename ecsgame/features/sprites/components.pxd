cimport cython

from ecsgame.geometry.shapes cimport Shape


@cython.final
cdef class Sprite:
    cdef public object image, frame, tint
    cdef public double alpha, scale
    cdef public object size, offset
    cdef public bint flip_x, flip_y
    cdef public double scale_x, scale_y, flash
    cdef public object nine_slice, blend, pixel_art


@cython.final
cdef class Figure:
    cdef public Shape shape
    cdef public object fill, outline
    cdef public double thickness, corner_radius, alpha, scale, flash
    cdef public object blend
    cdef public bint seamless
