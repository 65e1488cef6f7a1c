from ecsgame.core.tables cimport Table
