"""A tileset's terrain sets, which say what lies at each side and corner of a tile."""

import re

from ecsgame.formats.documents import Record
from ecsgame.formats.tiled.model import TILE_NUMBER, TerrainSet

# Of the eight places around a tile, clockwise from its top.
_PLACES = {"corner": (1, 3, 5, 7), "edge": (0, 2, 4, 6), "mixed": tuple(range(8))}
_NUMBER = re.compile("[0-9]{1,3}")


def read_terrain_sets(tileset: Record, entries: dict[int, Record], first_gid: int) -> list[TerrainSet]:
    """`entries` are the tileset's tiles, by number."""
    sets = [
        (record.children("colors"), {it.integer("tileid", least=0): _marks(it) for it in tiles}, record)
        for record in tileset.children("wangsets")
        # Before Tiled 1.5 these had another layout, and were not the terrains.
        if "type" in record and (tiles := record.children("wangtiles"))
    ]
    if "terrains" in tileset:
        marks = {number: _corners(entry) for number, entry in entries.items() if "terrain" in entry}
        sets.append((tileset.children("terrains"), marks, Record({"type": "corner"}, tileset.file)))
    return [
        TerrainSet(
            names=tuple(terrain.text("name", "").strip() for terrain in terrains),
            icons=tuple(
                first_gid + number
                if 0 <= (number := terrain.integer("tile", -1)) <= TILE_NUMBER - first_gid
                else 0
                for terrain in terrains
            ),
            places=_PLACES[record.word("type", _PLACES)],
            marks={
                first_gid + number: mark
                for number, mark in marks.items()
                if max(mark) <= len(terrains) and 0 <= number <= TILE_NUMBER - first_gid
            },
            weights={
                first_gid + number: entries[number].number("probability", 1, least=0)
                for number in marks
                if number in entries
            },
        )
        for terrains, marks, record in sets
    ]


def _marks(tile: Record) -> tuple[int, ...]:
    return tuple(_numbers(tile, "wangid", 8, least=0))


def _corners(tile: Record) -> tuple[int, ...]:
    """Before Tiled 1.5, terrains counted from 0 and the corners went in reading order."""
    top_left, top_right, bottom_left, bottom_right = (it + 1 for it in _numbers(tile, "terrain", 4, least=-1))
    return 0, top_right, 0, bottom_right, 0, bottom_left, 0, top_left


def _numbers(tile: Record, key: str, count: int, least: int) -> list[int]:
    written = tile.raw(key)
    items = written.split(",", count) if isinstance(written, str) else tile.items(key)
    words = [str(item).strip() or str(least) for item in items[: count + 1]]
    if len(words) != count or not all(word == str(least) or _NUMBER.fullmatch(word) for word in words):
        raise tile.error(f"expected {count} numbers of terrains. Save the tileset again.", key)
    return list(map(int, words))
