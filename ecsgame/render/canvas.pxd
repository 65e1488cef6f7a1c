from libc.math cimport cos, fabs, sin

from ecsgame.render.batch cimport Batch, faded


cdef double _number(object name, object value) except? -1
cdef double _length(object name, object value) except? -1
cdef object _point(object name, object value)
cdef object _size(object value)
cdef object _color(object name, object value)
cdef object _paint(object fill, object outline)
cdef object _move(double[::1] numbers, double x, double y, double angle)
