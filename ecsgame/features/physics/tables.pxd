cimport cython
from libc.string cimport memset

from ecsgame.features.physics.indices cimport Indices
from ecsgame.features.physics.rows cimport (
    BodyFields,
    BodyRow,
    ContactFields,
    ContactRow,
    ShapeFields,
    ShapeRow,
)

ctypedef BodyRow* BodyRows
ctypedef ShapeRow* ShapeRows
ctypedef ContactRow* ContactRows

cdef int SMALLEST_PAGE, LARGEST_PAGE, CACHE_LINE, HALF_APART, BODY_HALF, SHAPE_HALF


@cython.final
cdef class Pool:
    cdef object kind
    cdef Indices free
    cdef int size
    cdef list rows
    cdef Py_ssize_t stride, half
    cdef list pages
    cdef bytearray directory
    cdef char** addresses

    cdef int add(self) except -1
    cdef int remove(self, int index) except -1
    cdef int _grow(self, int more) except -1


@cython.final
cdef class Tables:
    cdef list outlines
    cdef dict paths
    cdef Pool body_pool, shape_pool, contact_pool
    cdef BodyRows bodies
    cdef ShapeRows shapes
    cdef ContactRows contacts

    cdef BodyRow add_body(self) except NULL
    cdef ShapeRow add_shape(self) except NULL
    cdef ContactRow add_contact(self) except NULL
    cdef int _find_rows(self) except -1
