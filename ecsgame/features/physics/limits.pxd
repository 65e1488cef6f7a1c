from libc.math cimport fabs

from ecsgame.features.physics.components cimport Collider
from ecsgame.geometry.shapes cimport Shape

cdef double FARTHEST, LIGHTEST, MOST_MATERIAL, HAIRLINE, RADIANS
cdef int MOST_CONTACTS
cdef long long ALL_BITS


cdef int check_pose(long long entity, double x, double y, double angle) except -1
cdef int check_collider(long long entity, Collider collider) except -1
cdef object wrong_type(long long entity, object error)
cdef object too_crowded(long long a, long long b)
