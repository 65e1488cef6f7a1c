from libc.math cimport cos, sin

from ecsgame.core.motion cimport Position, Rotation
from ecsgame.core.watched cimport notice
