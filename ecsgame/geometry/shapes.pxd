from libc.math cimport fabs, sqrt
from ecsgame.maths cimport cos, sin


cdef class Shape:
    cdef readonly tuple corners
    cdef readonly double radius, reach, left, top, right, bottom
    cdef object _solid

    cpdef double extent(self, double angle, double x, double y) except? -1


cdef class Circle(Shape):
    pass


cdef class Box(Shape):
    cdef readonly double width, height


cdef class Segment(Shape):
    cdef readonly tuple start, end


cdef class Polygon(Shape):
    cdef readonly tuple points
