"""The checks of a game's levels. Those that read maps are slow to load, and wait for a game that has any."""

from ecsgame.core.checks import Entry, Outline
from ecsgame.features.levels.rules import set_cell


def check_tilemap(entry: Entry) -> None:
    from ecsgame.features.levels import map_checks

    map_checks.check_tilemap(entry)


def check_set_cell(outline: Outline) -> None:
    if outline.entries(set_cell):
        from ecsgame.features.levels import map_checks

        map_checks.check_set_cell(outline)
