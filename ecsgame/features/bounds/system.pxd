from ecsgame.features.bounds.components cimport Bounds
from ecsgame.features.physics.components cimport Collider
from ecsgame.core.columns cimport COLLIDER, POSITION, VELOCITY, Columns
from ecsgame.core.tables cimport Table
from ecsgame.geometry.shapes cimport Shape
