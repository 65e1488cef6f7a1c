from ecsgame.features.physics.area cimport Area
from ecsgame.features.physics.grid cimport Grid, Level
from ecsgame.features.physics.pairs cimport Pairs

cdef int pair_up(Grid grid, Pairs pairs, Area area) except -1
cdef int _pair_by_searching(Grid grid, Level level, Level other, Pairs pairs, Area area) except -1
cdef int _pair_by_cell(Grid grid, Level level, Pairs pairs) except -1
cdef void _find_runs(Grid grid, Py_ssize_t start, Py_ssize_t stop, Py_ssize_t columns) noexcept
cdef inline void _list_run(Pairs pairs, Py_ssize_t at, int i, int start, Py_ssize_t length) noexcept
cdef void _keep_overlapping(Grid grid, Pairs pairs, Py_ssize_t listed) noexcept
cdef inline double _gap(Grid grid, Py_ssize_t first, Py_ssize_t second) noexcept
