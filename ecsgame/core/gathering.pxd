cimport cython

from ecsgame.core.columns cimport PHYSICAL, POSITION, VELOCITY, Columns
from ecsgame.core.tables cimport Table


cpdef list_rows(Table table, long long[::1] ids, int[::1] slots)
@cython.locals(firsts=cython.double[::1], seconds=cython.double[::1])
cpdef gather_handles(Columns columns, int kind, int[::1] slots, double[::1] first, double[::1] second)
@cython.locals(column=cython.double[::1], has=cython.uchar[::1], owners=cython.longlong[::1])
cpdef scatter_handles(
    Columns columns, int kind, bint second, long long[::1] ids, int[::1] slots, double[::1] now, double[::1] before
)
cpdef Py_ssize_t gather_floats(list components, str name, double[::1] values) except -1
cpdef Py_ssize_t gather_ints(list components, str name, long long[::1] values) except -1
