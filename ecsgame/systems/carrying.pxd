from libc.math cimport cos, sin

from ecsgame.components.motion cimport Position, Rotation
from ecsgame.components.watched cimport notice
