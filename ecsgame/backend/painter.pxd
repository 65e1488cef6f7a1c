from ecsgame.backend.canvas cimport Canvas


cdef class Painter:
    cdef readonly object world, component, companion
    cdef readonly Canvas canvas
    cdef public double blend

    cdef bint repeats(self, object drawing, object companion) noexcept
    cpdef paint(self, object entity, object drawing, object companion, double x, double y, double angle)
