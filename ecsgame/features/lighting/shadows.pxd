cimport cython
from libc.math cimport cos, fabs, sin, sqrt

from ecsgame.core.tables cimport Table
from ecsgame.features.physics.components cimport Collider
from ecsgame.geometry.shapes cimport Shape
from ecsgame.render.poses cimport Poses

cpdef enum:
    RAYS = 512
    RINGS = 7


@cython.final
cdef class Hull:
    cdef double[::1] numbers
    cdef Py_ssize_t count


@cython.final
cdef class Shadows:
    cdef Table table
    cdef Poses poses
    cdef dict known
    cdef list hulls
    cdef double[::1] bounds, places, fronts, backs
    cdef double[RAYS] ray_x, ray_y, entries, exits, depths, reaches
    cdef int[RINGS + 1] counts
    cdef int[::1] near
    cdef long long[::1] categories
    cdef Py_ssize_t capacity, room, rays, stride

    cpdef gather(self, double left, double top, double right, double bottom)
    cpdef trace(self, double x, double y, double radius, long long mask, unsigned int[::1] texels, Py_ssize_t first)
    cdef int _find_near(self, double x, double y, double radius, long long mask) except -1
    cdef list _hulls_of(self, Shape shape)
    cdef int _block(self, Hull hull, double x, double y, double cosine, double sine, double radius) except -1
    cdef void _clip(self, Py_ssize_t ray, Py_ssize_t fronts, Py_ssize_t backs) noexcept


cpdef Py_ssize_t rays_for(double radius) noexcept
cdef double _turns_toward(double x, double y) noexcept
