from libc.math cimport fabs

from ecsgame.features.navigation.lattice cimport Lattice
from ecsgame.features.navigation.obstacles cimport STRICT, Disc
from ecsgame.features.navigation.search cimport Search

cdef Py_ssize_t farthest_in_sight(Search search, Py_ssize_t cell, Py_ssize_t most) except -1

cdef extern from "Python.h":
    void PyObject_GC_UnTrack(void *tracked)
