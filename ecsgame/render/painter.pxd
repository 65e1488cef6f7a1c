from ecsgame.render.batch cimport Batch


cdef class Painter:
    cdef readonly object world, component, companion
    cdef readonly Batch batch
    cdef public double blend
    cdef public object poses
    cdef bint tinted
    cdef unsigned int[::1] fills

    cdef Py_ssize_t end_of_likeness(
        self, list drawings, list companions, Py_ssize_t start, Py_ssize_t end
    ) except -1
    cpdef paint(self, object entity, object drawing, object companion, double x, double y, double angle)
