from libc.math cimport cos, pow, sin

cdef double shaped(int number, double time) noexcept
