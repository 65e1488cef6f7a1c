from ecsgame.core.motion cimport Acceleration, Position, Rotation, Velocity
from ecsgame.core.prefetch cimport prefetch_point_at
from ecsgame.core.tables cimport Table
