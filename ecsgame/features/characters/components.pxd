cimport cython

from ecsgame.core.exclusive cimport Exclusive


@cython.final
cdef class Character(Exclusive):
    cdef public double gravity_scale, max_fall_speed, max_slope, step_height, strength, mass
    cdef public object state
    cdef public int facing
    cdef public bint grounded
    cdef public object floor
    cdef public int wall
    cdef public double floor_x, floor_y, floor_angle, feet, carried_x, carried_y
    cdef public bint dropping, crushed
