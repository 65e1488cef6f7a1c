cimport cython
from cpython.object cimport Py_TYPE, PyObject_GenericSetAttr as set_attribute
from libc.math cimport copysign
from libc.string cimport memcmp


cdef inline bint same_bytes(object a, object b, Py_ssize_t start) noexcept:
    return memcmp(<char*><void*>a + start, <char*><void*>b + start, Py_TYPE(a).tp_basicsize - start) == 0


@cython.final
cdef class Reader:
    cdef object kind, new, get_all
    cdef tuple names, blank
    cdef frozenset allowed
    cdef list recent, recent_values
    cdef set unchanging
    cdef Py_ssize_t turn, start
    cdef bint has_dict

    cpdef tuple values_of(self, object record)
    cpdef object make(self, tuple values)
    cdef bint _is_immutable(self, object value) except -1
