from ecsgame.core.columns cimport PHYSICAL, POSITION, VELOCITY, Columns
from ecsgame.core.stretches cimport any_has, side_by_side
from ecsgame.core.tables cimport Table
from ecsgame.core.wide cimport wide_index, wide_void

cdef enum:
    BLOCK = 256


cpdef list_rows(Table table, long long[::1] ids, int[::1] slots)
cpdef gather_column(Columns columns, int kind, bint second, int[::1] slots, double[::1] now, double[::1] before)
cdef wide_void _gather(double[::1] column, int[::1] slots, double[::1] now, double[::1] before) noexcept
cpdef differ(const double[::1] now, const double[::1] before)
cdef wide_index _differ(const double[::1] now, const double[::1] before) noexcept
cpdef scatter_column(Columns columns, int kind, bint second, int[::1] slots, double[::1] now, double[::1] before)
cdef wide_void _scatter(
    Columns columns, int kind, double[::1] column, int[::1] slots, double[::1] now, double[::1] before
) noexcept
cpdef surviving(Columns columns, int kind, long long[::1] ids, int[::1] slots, int[::1] left)
cdef double[::1] _column(Columns columns, int kind, bint second)
cpdef Py_ssize_t gather_floats(list components, str name, double[::1] values) except -1
cpdef Py_ssize_t gather_ints(list components, str name, long long[::1] values) except -1
