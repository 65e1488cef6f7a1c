from ecsgame.core.columns cimport MOVED, PHYSICAL, VELOCITY, Columns
from ecsgame.core.motion cimport Acceleration
from ecsgame.core.tables cimport Table
