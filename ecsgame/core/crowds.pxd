from cpython.object cimport PyObject_GenericSetAttr as set_attribute

from ecsgame.core.records cimport Reader
