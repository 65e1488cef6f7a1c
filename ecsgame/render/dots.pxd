from libc.math cimport fabs

from ecsgame.render.quads cimport FORM, INSTANCE_WORDS, MODEL_WORDS, SPUN, Quads


cpdef list stretches(Quads quads, Py_ssize_t start, Py_ssize_t end)
cdef bint _is_dot(Quads quads, Py_ssize_t model) noexcept
