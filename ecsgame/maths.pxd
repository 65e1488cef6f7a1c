from libc.math cimport copysign, fabs, floor, fmod, ldexp

cpdef double sin(double x) noexcept
cpdef double cos(double x) noexcept
cpdef double atan2(double y, double x) noexcept
cpdef double exp(double x) noexcept
cdef double _sine(double x, int quarters) noexcept
cdef double _atan(double ratio) noexcept
cdef double _exp(double x, double rest) noexcept
cdef double _product_error(double a, double b) noexcept
