from ecsgame.core.tables cimport Table
from ecsgame.features.health.components cimport Health
