from libc.math cimport exp, sqrt

from ecsgame.core.columns cimport VELOCITY, Columns
from ecsgame.core.tables cimport Table
