from libc.math cimport sqrt
from ecsgame.maths cimport exp

from ecsgame.core.columns cimport VELOCITY, Columns
from ecsgame.core.tables cimport Table
