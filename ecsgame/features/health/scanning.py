"""Passes quickly over the many entities whose Health needs nothing done."""

from typing import Any

import cython

from ecsgame.core.tables import Table
from ecsgame.features.health.components import Health


def eventful(table: Table) -> list[Any]:
    """Each entity that is not simply alive and open to hits, with its Health."""
    row: cython.Py_ssize_t
    table.settle()
    healths: list[Any] = table.columns[0]
    found: list[Any] = []
    for row in range(len(healths)):
        health: Health = healths[row]
        if health is None:
            continue
        alive: cython.bint = isinstance(health.points, (int, float)) and health.points >= 1
        if health.protected or health.dimmed or health.dead or not alive:
            found.append((table.ids[row], health))
    return found


def protected(table: Table) -> list[Any]:
    """Each entity that is invulnerable for now, with its Health."""
    row: cython.Py_ssize_t
    table.settle()
    healths: list[Any] = table.columns[0]
    found: list[Any] = []
    for row in range(len(healths)):
        health: Health = healths[row]
        if health is not None and health.protected:
            found.append((table.ids[row], health))
    return found
