from ecsgame.components.motion cimport Acceleration, Position, Rotation, Velocity
from ecsgame.core.tables cimport Table
