from ecsgame.maths cimport cos, exp, sin

cdef double shaped(int number, double time) noexcept
