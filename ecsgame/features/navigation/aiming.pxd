from libc.math cimport sqrt

from ecsgame.core.columns cimport ROTATION, Columns
from ecsgame.core.tables cimport Table
from ecsgame.features.navigation.components cimport Aim
from ecsgame.features.navigation.driving cimport bearing, turn_toward
from ecsgame.features.navigation.targets cimport TargetCache, Targets
