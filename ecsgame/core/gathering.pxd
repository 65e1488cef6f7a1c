cimport cython

from ecsgame.core.columns cimport PHYSICAL, POSITION, VELOCITY, Columns
from ecsgame.core.tables cimport Table


cpdef list_rows(Table table, long long[::1] ids, int[::1] slots)
@cython.locals(column=cython.double[::1])
cpdef gather_column(Columns columns, int kind, bint second, int[::1] slots, double[::1] now, double[::1] before)
@cython.locals(column=cython.double[::1], has=cython.uchar[::1])
cpdef scatter_column(Columns columns, int kind, bint second, int[::1] slots, double[::1] now, double[::1] before)
cpdef surviving(Columns columns, int kind, long long[::1] ids, int[::1] slots, int[::1] left)
cdef double[::1] _column(Columns columns, int kind, bint second)
cpdef Py_ssize_t gather_floats(list components, str name, double[::1] values) except -1
cpdef Py_ssize_t gather_ints(list components, str name, long long[::1] values) except -1
