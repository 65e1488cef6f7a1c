from libc.math cimport exp, sqrt

from ecsgame.components.motion cimport Velocity
from ecsgame.core.tables cimport Table
