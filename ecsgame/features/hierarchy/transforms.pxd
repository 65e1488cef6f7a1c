from ecsgame.maths cimport cos, sin

from ecsgame.core.motion cimport Position, Rotation
