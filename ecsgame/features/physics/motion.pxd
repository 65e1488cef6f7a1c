cimport cython
from libc.math cimport fabs, sqrt

from ecsgame.core.columns cimport POSITION, ROTATION, VELOCITY, Columns
from ecsgame.features.physics.bodies cimport Bodies, Source
from ecsgame.features.physics.broad_phase cimport BroadPhase
from ecsgame.features.physics.cache cimport fetch_bodies
from ecsgame.features.physics.components cimport Body
from ecsgame.features.physics.indices cimport Indices
from ecsgame.features.physics.limits cimport FARTHEST, RADIANS, check_pose, wrong_type
from ecsgame.features.physics.rows cimport BodyRow
from ecsgame.features.physics.tables cimport Tables
from ecsgame.maths cimport cos, exp, sin

cdef int IDLE_TICKS
cdef double RESTING_SHARE, FASTEST_REST, SLOWEST_REST


@cython.final
cdef class Motion:
    cdef Bodies bodies
    cdef Tables tables
    cdef Columns columns
    cdef BroadPhase broad_phase
    cdef list alarms
    cdef Indices awake
    cdef dict driven
    cdef double dt, gravity_x, gravity_y, longest_rest
    cdef bint may_sleep, heard, any_asleep

    cdef int start_all(self) except -1
    cdef int drive_all(self) except -1
    cdef int cover_all(self) except -1
    cdef int start(self, BodyRow body) except -1
    cdef int stop(self, BodyRow body) except -1
    cdef int take_as_found(self, BodyRow body) except -1
    cdef int apply_impulse(self, BodyRow body, double x, double y, double twist, double time) except -1
    cdef int show(self, BodyRow body) except -1
    cdef bint written(self, BodyRow body) except -1
    cdef bint adopt(self, BodyRow body, double time) except -1
    cdef int coast(self, BodyRow body) except -1
    cdef int finish(self, BodyRow body) except -1
    cdef int _cover(self, BodyRow body) except -1
    cdef bint _whole(self, BodyRow body) except -1
    cdef int _read_pose(self, BodyRow body) except -1
    cdef int _start_unless_still(self, BodyRow body) except -1
    cdef bint _prodded(self, BodyRow body) except -1
    cdef int _apply_forces(self, BodyRow body) except -1
    cdef double _pull_x(self, BodyRow body, Source source) except? -2
    cdef double _pull_y(self, BodyRow body, Source source) except? -2
    cdef int accelerate(self, BodyRow body, double x, double y) except -1
    cdef int _stand(self, BodyRow body) except -1
    cdef int _set_out(self, BodyRow body) except -1
    cdef int _forget_path(self, BodyRow body) except -1
    cdef int _deflect(self, BodyRow body, double x, double y, double spin, double time) except -1
    cdef int _time_rest(self, BodyRow body, bint left_alone) except -1


cdef object _too_fast(object components, long long entity)
