cimport cython

from ecsgame.features.physics.contact cimport Contact
from ecsgame.features.physics.link cimport Link
from ecsgame.features.physics.proxy cimport Proxy

cdef int MOST_CONTACTS


@cython.final
cdef class Links:
    cdef object world, audiences
    cdef readonly object listeners
    cdef public list pushing, reported
    cdef list spare
    cdef public object failure
    cdef readonly long long version
    cdef long long calls
    cdef bint heard

    cpdef int follow_listeners(self) except -1
    cdef Link find(self, Proxy a, Proxy b)
    cdef list worth_solving(self)
    cdef bint have_room(self, Proxy a, Proxy b) except -1
    cpdef Link join(self, Proxy a, Proxy b)
    cdef bint asked(self, Proxy a, Proxy b) except -1
    cdef bint unheard(self, Proxy a, Proxy b) except -1
    cdef bint both_alive(self, Proxy a, Proxy b) except -1
    cdef bint needs_announcing(self, Link link) except -1
    cpdef int greet(self, Link link) except -1
    cdef int before_solving(self, Link link) except -1
    cdef int after_solving(self, Link link) except -1
    cpdef int close(self, list links) except -1
    cdef int discard(self, list links) except -1
    cdef tuple _audience(self, Proxy a, Proxy b)
    cdef bint _tell(self, Link link, tuple audience, str moment) except -1
