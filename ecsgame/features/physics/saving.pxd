cimport cython

from ecsgame.features.physics.bodies cimport Source
from ecsgame.features.physics.islands cimport Island
from ecsgame.features.physics.rows cimport BodyRow, ContactRow, ShapeRow
from ecsgame.features.physics.space cimport Space
from ecsgame.features.physics.tables cimport Tables

cdef int BODY_WIDTH, CONTACT_WIDTH, TOLD_WIDTH
cdef double LARGEST_ID, MOST_PARTS


@cython.final
cdef class Writer:
    cdef Space space
    cdef Tables tables
    cdef object told
    cdef double[::1] numbers
    cdef Py_ssize_t at

    cdef object write_bodies(self)
    cdef object write_contacts(self)
    cdef object _start(self, Py_ssize_t size)
    cdef object _finish(self, object written)
    cdef int _put(self, double number) except -1
    cdef int _put_pair(self, double first, double second) except -1
    cdef int _put_identity(self, BodyRow body) except -1
    cdef int _put_contact(self, ContactRow contact) except -1
    cdef int _put_told(self, ContactRow contact) except -1


@cython.final
cdef class Reader:
    cdef Space space
    cdef Tables tables
    cdef double[::1] numbers
    cdef Py_ssize_t at
    cdef dict departed, islands
    cdef list contacts

    cdef int read_components(self) except -1
    cdef int read_bodies(self, object numbers) except -1
    cdef int read_contacts(self, object numbers) except -1
    cdef int read_told(self, object numbers) except -1
    cdef int _read_for_recycling(self, ContactRow contact) except -1
    cdef void _list(self, ContactRow contact) except *
    cdef double _take(self) noexcept
    cdef long long _take_whole(self, double limit) except *
    cdef BodyRow _take_body(self) except NULL
    cdef ShapeRow _take_shape(self) except NULL


cpdef object save(Space space)
cpdef void load(Space space, object state) except *
cdef int _require(bint condition) except -1
