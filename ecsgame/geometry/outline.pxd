cimport cython
from libc.math cimport sqrt

from ecsgame.geometry.shapes cimport Shape


@cython.final
cdef class Outline:
    cdef readonly int count
    cdef readonly double radius, reach, thickness
    cdef readonly double area, centre_x, centre_y, gyration
    cdef readonly bint round
    cdef double[::1] corners
