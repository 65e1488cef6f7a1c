# Gives Python a float without allocating one, by rewriting the last one of its `kind` if nothing else still
# holds it. CPython's `zip` and `enumerate` do the same with their tuples.

cdef extern from *:
    """
    #if CYTHON_COMPILING_IN_CPYTHON && !defined(Py_GIL_DISABLED)
    static PyObject *ecsgame_boxes[4];

    static CYTHON_UNUSED Py_NO_INLINE PyObject *ecsgame_new_box(double value, int kind) {
        Py_XSETREF(ecsgame_boxes[kind], PyFloat_FromDouble(value));
        return Py_XNewRef(ecsgame_boxes[kind]);
    }

    static CYTHON_INLINE PyObject *ecsgame_refill_box(double value, int kind) {
        ((PyFloatObject *)ecsgame_boxes[kind])->ob_fval = value;
        return Py_NewRef(ecsgame_boxes[kind]);
    }

    #define ecsgame_boxed(value, kind) \\
        (likely(ecsgame_boxes[kind] != NULL && Py_REFCNT(ecsgame_boxes[kind]) == 1) \\
            ? ecsgame_refill_box(value, kind) : ecsgame_new_box(value, kind))
    #else
    #define ecsgame_boxed(value, kind) PyFloat_FromDouble(value)
    #endif
    """
    object boxed "ecsgame_boxed" (double value, int kind)
    bint likely(bint condition) noexcept
    double unboxed "PyFloat_AS_DOUBLE" (object number) noexcept
