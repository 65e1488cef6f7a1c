"""Builds a level from rows of text."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from math import inf
from textwrap import dedent

from ecsgame.core.assets import Assets
from ecsgame.core.motion import Position
from ecsgame.core.prefabs import Parts, shift
from ecsgame.errors import InvalidValueError, NotFoundError, suggest
from ecsgame.features.animation.components import Animation
from ecsgame.features.levels.components import Tilemap
from ecsgame.features.levels.level import PREFABS, Filling, Level, Role, Value, overhang
from ecsgame.features.levels.solids import Piece, Solids
from ecsgame.features.levels.text_tiles import TextTiles
from ecsgame.features.physics.components import Collider
from ecsgame.features.sprites.components import Figure, Sprite, Text
from ecsgame.formats.tiled.layouts import Cell, Layout
from ecsgame.geometry.partition import Point, Rectangle
from ecsgame.geometry.shapes import Box, Shape
from ecsgame.render.layers import Layer

EMPTY = " ."

# So few spaces beside the quotes are a slip, not a row.
_STRAY_SPACES = 2

# What each cell of a solid prefab keeps. The rest goes to the merged colliders.
_PICTURES = (Sprite, Animation, Text)


class TextLevel(Level):
    """The material of a solid cell is the name of its prefab."""

    def __init__(self, assets: Assets, tilemap: Tilemap) -> None:
        super().__init__()
        self._legend = dict(tilemap.legend)
        self._solid = tuple(tilemap.solid or ())
        self._text = _checked_rows(tilemap)
        cell = tilemap.cell
        width, height = (cell, cell) if isinstance(cell, int | float) else cell
        if not (0 < width < inf and 0 < height < inf):
            raise InvalidValueError(f"cell must be above zero and finite, not {cell!r}.")
        for name in self._solid:
            if name not in self._legend.values():
                hint = suggest(name, self._legend.values())
                raise InvalidValueError(f"solid names {name!r}, which is no prefab of the legend.{hint}")
        self.layout = Layout(width, height)
        self.layers = [PREFABS]
        self.columns, self.rows = range(max(map(len, self._text), default=0)), range(len(self._text))
        self._tiles = None if tilemap.tileset is None else TextTiles(assets, tilemap.tileset, self)
        self._colliders: dict[str, Collider] = {}

    def entities(self) -> Iterator[tuple[Parts, Role]]:
        for (first, row), count, name in self.runs(PREFABS):
            for column in range(first, first + count):
                if not (made := list(self.cell_entities(PREFABS, (column, row), name))):
                    break
                yield made[0], (PREFABS, column, row)
        for name in dict.fromkeys(self._solid):
            collider, pieces = self._solid_part(name)
            solids = Solids(collider.one_way)
            for cell, count, other in self.runs(PREFABS):
                for piece in pieces if other == name else ():
                    solids.add_run(piece, *self.layout.center(cell), count, (self.layout.width, 0))
            for centre, shape in solids.merged():
                yield self._merged(name, centre, replace(collider, shape=shape)), name

    def value(self, layer: int, cell: Cell) -> Value:
        if cell in self._prefab_cells:
            return self._prefab_cells[cell]
        column, row = cell
        return self._legend.get(self._text[row][column : column + 1]) if self.has(cell) else None

    def runs(self, layer: int) -> Iterator[tuple[Cell, int, str]]:
        for row, text in enumerate(self._text):
            column = 0
            for symbol, same in groupby(text):
                count = len(list(same))
                if symbol in self._legend:
                    yield (column, row), count, self._legend[symbol]
                column += count

    def cell_entities(self, layer: int, cell: Cell, value: int | str) -> Iterator[Parts]:
        parts = self.world.prefabs.build(str(value))
        if self._tiles and (sprite := self._tiles.sprite(cell, parts.get(Sprite))):
            parts[Sprite] = sprite
            if self.depth:
                # A tile that keeps within its cell stays underfoot, even in a level that is sorted by y.
                parts.setdefault(Layer, Layer(self.depth.z))
        if value in self._solid:
            if parts.keys().isdisjoint(_PICTURES):
                return
            parts = {kind: parts[kind] for kind in (Position, Layer, *_PICTURES) if kind in parts}
        shift(parts, *self.layout.center(cell))
        yield _seamless(parts)

    def new_sprite(self, cell: Cell, old: Sprite) -> Sprite | None:
        return self._tiles.sprite(cell, old) if self._tiles else None

    def cells_near(self, layer: int, area: Rectangle) -> Iterable[Cell]:
        return self._block_near(area, self._overhang)

    def collider(self, material: str, centre: Point, shape: Shape) -> Parts:
        return self._merged(material, centre, replace(self._colliders[material], shape=shape))

    def one_way(self, material: str) -> bool:
        return self._colliders[material].one_way

    def find_layer(self, name: str) -> int:
        raise NotFoundError(f"a level of text has no layers, so there is no {name!r}.")

    def resolve(self, content: str | int, layer: int | None) -> tuple[int, str | int]:
        if not isinstance(content, str):
            raise InvalidValueError(f"a cell of text holds the name of a prefab, not {content!r}.")
        name = content if content in self.world.prefabs else self._legend.get(content, content)
        self.world.prefabs[name]
        return PREFABS, name

    @cached_property
    def _overhang(self) -> float:
        pieces = (piece for name in self._solid for piece in self.filling(PREFABS, name).pieces)
        return overhang(pieces, self.layout)

    def _read_filling(self, layer: int, value: int | str) -> Filling:
        if value not in self._solid:
            return Filling(value, spawns=True)
        # Reading a cell must neither use up random numbers nor depend on when it is first done.
        name, generator = str(value), self.world.random.getstate()
        self.world.random.seed(0)
        try:
            collider, own = self._solid_part(name)
        finally:
            self.world.random.setstate(generator)
        self._colliders[name] = collider
        pieces = [(name, piece.moved(*self.layout.center((0, 0)))) for piece in own]
        return Filling(name, pieces, solid=not (collider.sensor or collider.one_way))

    def _solid_part(self, name: str) -> tuple[Collider, list[Piece]]:
        """The prefab's collider, and its convex parts from the centre of a cell."""
        sample = self.world.prefabs.build(name)
        collider = sample.get(Collider) or Collider(Box(self.layout.width, self.layout.height))
        offset = sample.get(Position) or Position()
        return collider, [
            Piece(it.corners, it.radius).moved(*offset) for it in collider.shape._convex_parts()
        ]

    def _merged(self, name: str, centre: Point, collider: Collider) -> Parts:
        parts = {kind: part for kind, part in self.world.prefabs.build(name).items() if kind not in _PICTURES}
        return _seamless(parts | {Position: Position(*centre), Collider: collider})


def _seamless(parts: Parts) -> Parts:
    if Figure in parts:
        parts[Figure] = replace(parts[Figure])
        parts[Figure].seamless = True
    return parts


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
