cimport cython
from libc.math cimport sqrt

from ecsgame.features.physics.joints cimport Joint, Joints
from ecsgame.features.physics.rows cimport BodyRow

cdef double FAR


@cython.final
cdef class Axis:
    cdef bint limited
    cdef double spring, motor, low, high, lower, upper, speed, strength, omega, damping
    cdef public double rest_low, rest_high


cdef class Constraint(Joint):
    cdef double point_x, point_y, second_x, second_y, axis_x, axis_y, reference
    cdef readonly double sum_x, sum_y, sum_torque
    cdef public double first_x, first_y, most_force, most_torque, dt
    cdef readonly Axis along, across, turning
    cdef readonly object component
    cdef readonly dict fields
    cdef public dict seen
    cdef list broken

    cdef double tension(self, BodyRow body) noexcept
