from ecsgame.render.quads cimport (
    BLEND_SHIFT, BOXES, CURVES, GRADIENTS, IMAGES, INSTANCE_WORDS, PAGE_SHIFT, STROKES, Quads,
)


cpdef list divide(Quads quads, Py_ssize_t start, Py_ssize_t end)
cdef object _run(Quads quads, Py_ssize_t start, Py_ssize_t end, int look, int effect)
