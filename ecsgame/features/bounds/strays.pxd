from ecsgame.core.prefetch cimport prefetch_entry
from ecsgame.core.tables cimport Table
