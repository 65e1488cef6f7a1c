from ecsgame.features.bounds.components cimport Bounds
from ecsgame.features.physics.components cimport Collider
from ecsgame.core.motion cimport Position, Rotation, Velocity
from ecsgame.core.watched cimport notice
from ecsgame.core.prefetch cimport prefetch_item, prefetch_point_at
from ecsgame.core.tables cimport Table
from ecsgame.geometry.shapes cimport Shape
