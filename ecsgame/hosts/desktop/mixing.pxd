cimport cython


@cython.locals(totals=cython.double[::1], samples=cython.short[::1], out=cython.short[::1])
cpdef mix(list parts, Py_ssize_t length)
