cimport cython


@cython.locals(sums=cython.double[::1], source=cython.short[::1])
cpdef double add_voice(totals, samples, double position, double pitch, bint loop, double left, double right) except? -1

@cython.locals(sums=cython.double[::1], out=cython.short[::1])
cpdef clipped(totals)
