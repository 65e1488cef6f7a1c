# Gives Python a float without allocating one, by rewriting a recent one that nothing else still holds.
# CPython's `zip` and `enumerate` do the same with their tuples.

cdef extern from *:
    """
    #if CYTHON_COMPILING_IN_CPYTHON && !defined(Py_GIL_DISABLED)
    static CYTHON_INLINE PyObject *ecsgame_boxed(double value) {
        static PyObject *recent[8];
        static unsigned turn;
        PyObject **box = &recent[turn++ % 8];
        if (*box != NULL && Py_REFCNT(*box) == 1) {
            ((PyFloatObject *)*box)->ob_fval = value;
        } else {
            Py_XSETREF(*box, PyFloat_FromDouble(value));
        }
        return Py_XNewRef(*box);
    }
    #else
    #define ecsgame_boxed PyFloat_FromDouble
    #endif
    """
    object boxed "ecsgame_boxed" (double value)
