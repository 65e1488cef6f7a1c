from ecsgame.components.bounds cimport Bounds
from ecsgame.components.collision cimport Collider
from ecsgame.components.motion cimport Position, Rotation, Velocity
from ecsgame.components.watched cimport notice
from ecsgame.core.prefetch cimport prefetch_item, prefetch_point_at
from ecsgame.core.tables cimport Table
from ecsgame.geometry.shapes cimport Shape
