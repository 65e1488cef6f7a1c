from ecsgame.core.prefetch cimport prefetch, prefetch_item, prefetch_point
from ecsgame.features.physics.link cimport Link
from ecsgame.features.physics.proxy cimport Proxy

cdef Py_ssize_t next_to_poll(list proxies, Py_ssize_t index) noexcept
cdef void fetch_to_set_out(list proxies, Py_ssize_t index) noexcept
cdef void fetch_to_finish(list proxies, Py_ssize_t index) noexcept
cdef void fetch_links(list links, Py_ssize_t index) noexcept
cdef void fetch_party(Proxy proxy) noexcept
cdef inline bint _needs_no_poll(list proxies, Py_ssize_t index) noexcept
