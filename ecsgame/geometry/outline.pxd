cimport cython
from libc.math cimport sqrt

from ecsgame.geometry.shapes cimport Shape


@cython.final
cdef class Outline:
    cdef readonly int count, distinct
    cdef readonly double radius, reach, thickness
    cdef readonly double area, centre_x, centre_y, gyration
    cdef readonly bint round
    cdef double[::1] corners


@cython.final
cdef class Solid:
    cdef readonly list outlines
    cdef readonly double area, centre_x, centre_y, gyration, reach, thickness
    cdef readonly bint round
    cdef readonly long long checksum


cdef Outline POINT
cdef Solid NOTHING

cpdef Solid solid_of(Shape shape)
