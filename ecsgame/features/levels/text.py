"""Builds a level from rows of text."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from math import inf
from textwrap import dedent

from ecsgame.core.motion import Position
from ecsgame.core.prefabs import Parts, Prefabs, shift
from ecsgame.core.simulation import Simulation
from ecsgame.errors import InvalidValueError, suggest
from ecsgame.features.animation.components import Animation
from ecsgame.features.levels.components import Tilemap
from ecsgame.features.levels.solids import Piece, Solids
from ecsgame.features.physics.components import Collider
from ecsgame.features.sprites.components import Sprite, Text
from ecsgame.geometry.partition import Point, Rectangle
from ecsgame.geometry.shapes import Box
from ecsgame.render.layers import Layer

EMPTY = " ."

# So few spaces beside the quotes are a slip, not a row.
_STRAY_SPACES = 2

# What each cell of a solid prefab keeps. The rest goes to the merged colliders.
_PICTURES = (Sprite, Animation, Text)


class TextLevel:
    def __init__(self, tilemap: Tilemap) -> None:
        self._legend = tilemap.legend
        self._solid = tilemap.solid or ()
        self._rows = _checked_rows(tilemap)
        cell = tilemap.cell
        self._width, self._height = (cell, cell) if isinstance(cell, int | float) else cell
        if not (0 < self._width < inf and 0 < self._height < inf):
            raise InvalidValueError(f"cell must be above zero and finite, not {cell!r}.")
        for name in self._solid:
            if name not in self._legend.values():
                hint = suggest(name, self._legend.values())
                raise InvalidValueError(f"solid names {name!r}, which is no prefab of the legend.{hint}")

    def area(self) -> Rectangle:
        return 0, 0, max(map(len, self._rows), default=0) * self._width, len(self._rows) * self._height

    def entities(self, world: Simulation) -> Iterator[Parts]:
        prefabs = world.prefabs
        for symbol, (x, y), count in self._runs():
            name = self._legend[symbol]
            for index in range(count):
                parts = prefabs.build(name)
                if name in self._solid:
                    if parts.keys().isdisjoint(_PICTURES):
                        break
                    parts = {kind: parts[kind] for kind in (Position, Layer, *_PICTURES) if kind in parts}
                shift(parts, x + index * self._width, y)
                yield parts
        for name in dict.fromkeys(self._solid):
            yield from self._merged(prefabs, name)

    def _runs(self) -> Iterator[tuple[str, Point, int]]:
        """Each stretch of one character: the centre of its first cell, and its length."""
        for row, text in enumerate(self._rows):
            column = 0
            for symbol, same in groupby(text):
                count = len(list(same))
                if symbol in self._legend:
                    yield symbol, ((column + 0.5) * self._width, (row + 0.5) * self._height), count
                column += count

    def _merged(self, prefabs: Prefabs, name: str) -> Iterator[Parts]:
        sample = prefabs.build(name)
        collider = sample.get(Collider) or Collider(Box(self._width, self._height))
        offset = sample.get(Position) or Position()
        piece = Piece(collider.shape.corners, collider.shape.radius).moved(offset.x, offset.y)
        solids = Solids(collider.one_way)
        for symbol, (x, y), count in self._runs():
            if self._legend[symbol] == name:
                solids.add_run(piece, x, y, count, self._width)
        for centre, shape in solids.merged():
            parts = {kind: part for kind, part in prefabs.build(name).items() if kind not in _PICTURES}
            yield parts | {Position: Position(*centre), Collider: replace(collider, shape=shape)}


def _split_rows(text: str) -> list[str]:
    """Less the shared indentation, and the blank lines that only set the rows off from their quotes."""
    lines = text.splitlines()
    rows = dedent("\n".join(lines)).split("\n")
    filled = [(line, row) for line, row in zip(lines, rows, strict=False) if row.strip()]
    indentation = min((len(line) - len(row) for line, row in filled), default=0)
    narrowest = indentation + min([_STRAY_SPACES + 1, *(len(row.rstrip()) for _, row in filled)])
    kept = [number for number, line in enumerate(lines) if len(line) >= narrowest]
    return rows[kept[0] : kept[-1] + 1] if kept else []


def _checked_rows(tilemap: Tilemap) -> list[str]:
    if isinstance(tilemap.rows, str):
        rows = _split_rows(tilemap.rows)
    else:
        rows = list(tilemap.rows)
    for symbol in tilemap.legend:
        if len(symbol) != 1:
            raise InvalidValueError(f"each key of the legend is one character, not {symbol!r}.")
    known = {*EMPTY, *tilemap.legend}
    for number, row in enumerate(rows, 1):
        row = rows[number - 1] = row.rstrip()
        if not known.issuperset(row):
            column, symbol = next(pair for pair in enumerate(row, 1) if pair[1] not in known)
            raise InvalidValueError(
                f"row {number}, column {column}: {symbol!r} is not in the legend. "
                "Add it there, or leave the cell empty with a dot."
            )
    return rows
