from ecsgame.components.lifetime cimport Lifetime
from ecsgame.core.tables cimport Table
