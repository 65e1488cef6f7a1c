from ecsgame.features.lifetime.components cimport Lifetime
from ecsgame.core.tables cimport Table
