from cpython.object cimport PyObject_GenericSetAttr as set_attribute


cpdef object clone(object value, dict copies)
