cimport cython

from ecsgame.core.prefetch cimport prefetch_entry, prefetch_item
from ecsgame.features.physics.ahead cimport fetch_party
from ecsgame.features.physics.airspace cimport Airspace
from ecsgame.features.physics.area cimport Area
from ecsgame.features.physics.flights cimport Flights
from ecsgame.features.physics.grid cimport Grid
from ecsgame.features.physics.group cimport Group
from ecsgame.features.physics.neighbours cimport pair_up
from ecsgame.features.physics.pairs cimport Pairs
from ecsgame.features.physics.proxy cimport Proxy
from ecsgame.features.physics.shelves cimport Shelves

cdef Py_ssize_t MOST_GROUPS


cdef class Visitor:
    cdef int visit(self, Proxy a, Proxy b) except -1


@cython.final
cdef class BroadPhase:
    cdef list shelves, pushing, reporting, partners
    cdef Airspace airspace
    cdef dict groups
    cdef readonly frozenset tag_pairs, watched
    cdef readonly long long version
    cdef Area area
    cdef Pairs pairs

    cpdef bint watch(self, frozenset tag_pairs) except -1
    cdef int enrol(self, Proxy proxy) except -1
    cdef int withdraw(self, Proxy proxy) except -1
    cdef int stir(self, Proxy proxy) except -1
    cpdef int expire(self, long long now) except -1
    cdef void cover(self, Proxy proxy, Area area, long long now) noexcept
    cdef int find_pushing(self, Visitor visitor, double dt, long long now) except -1
    cdef int find_reported(self, Visitor visitor, long long now) except -1
    cdef int find_pushers(self, Proxy proxy, Proxy twin, Area area, Visitor visitor) except -1
    cdef list within(self, Area area, long long mask, object tag, long long now)
    cdef int _pair_up(self, Shelves first, Shelves second, Visitor visitor) except -1
    cdef int _among(self, Grid grid, Flights flights, Visitor visitor) except -1
    cdef int _across(self, Grid first, Grid second, Visitor visitor) except -1
    cdef int _show(self, Grid first, Grid second, Visitor visitor) except -1
    cdef inline void _look_ahead(self, Grid grid, Py_ssize_t at) noexcept
    cdef inline int _meet(self, Proxy proxy, Proxy twin, Grid grid, int found, Visitor visitor) except -1
