from libc.math cimport exp, sqrt

from ecsgame.core.motion cimport Velocity
from ecsgame.core.tables cimport Table
