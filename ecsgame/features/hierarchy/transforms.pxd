from libc.math cimport cos, sin

from ecsgame.core.motion cimport Position, Rotation
