"""Chooses tiles that join up with their neighbours, by the terrain sets of Tiled's tilesets."""

from collections.abc import Callable, Sequence
from random import Random

from ecsgame.formats.tiled.layouts import Cell
from ecsgame.formats.tiled.model import FLIP_DIAGONAL, FLIP_X, FLIP_Y, TILE_NUMBER, TerrainSet, TiledMap

Marks = tuple[int, ...]
UNMARKED = (0,) * 8

# Where each flip mirrors the places around a tile: place becomes this number less place.
_MIRRORS = ((FLIP_DIAGONAL, 6), (FLIP_X, 8), (FLIP_Y, 4))


class Palette:
    """One terrain set."""

    def __init__(self, terrains: TerrainSet, classes: dict[str, int]) -> None:
        self.terrains = terrains
        self._matches: dict[tuple[Marks, int], list[int]] = {}
        self.has_gaps = any(not marks[at] for marks in terrains.marks.values() for at in terrains.places)
        #: Whether a terrain lies within its own cells, as a wall or a road does. Ground spills over.
        self.keeps_within = self.has_gaps and 0 in terrains.places
        # Tiled cannot mark a tile that joins nothing, so it is the one with the terrain's name or its icon.
        self._lone = {
            terrain: gid
            for terrain, (name, icon) in enumerate(zip(terrains.names, terrains.icons, strict=True), 1)
            for gid in (icon, classes.get(name))
            if gid and not any(terrains.marks.get(gid, ()))
        }
        self.terrain_of = {gid: terrain for terrain, gid in self._lone.items()}
        for gid, marks in terrains.marks.items():
            if used := [marks[at] for at in terrains.places if marks[at]]:
                self.terrain_of[gid] = max(sorted(used, reverse=True), key=used.count)

    def terrain(self, gid: int) -> int:
        """The one that covers most of the tile, or 0."""
        return self.terrain_of.get(gid & TILE_NUMBER, 0)

    def marks(self, gid: int) -> Marks:
        marks = self.terrains.marks.get(gid & TILE_NUMBER, UNMARKED)
        for flip, mirror in _MIRRORS:
            marks = tuple(marks[(mirror - at) % 8] for at in range(8)) if gid & flip else marks
        return marks

    def joined(self, terrain: int, around: Sequence[int]) -> Marks:
        """The marks of a cell whose terrain stops short of any other among the eight `around` it."""
        marks = []
        for at in range(8):
            sharing = [around[(at + step) % 8] for step in ((-1, 0, 1) if at % 2 else (0,))]
            if self.has_gaps:
                marks.append(terrain if set(sharing) == {terrain} else 0)
            else:
                marks.append(max(1, min(terrain, *sharing)))
        return tuple(marks)

    def pick(self, cell: Cell, wanted: Marks, terrain: int = 0, current: int = 0) -> int:
        """The tile that comes nearest, of that `terrain` if one is given. A cell always picks alike."""
        if (wanted, terrain) not in self._matches:
            self._matches[wanted, terrain] = self._nearest(wanted, terrain)
        gids = self._matches[wanted, terrain]
        if self.terrain(current) and (current in gids or not self._misses(self.marks(current), wanted)):
            return current
        if len(gids) < 2:
            return gids[0] if gids else 0
        weights = [self.terrains.weights.get(gid, 1) for gid in gids]
        return Random(cell[0] << 32 ^ cell[1]).choices(gids, weights if any(weights) else None)[0]

    def _nearest(self, wanted: Marks, terrain: int) -> list[int]:
        if not self._misses(UNMARKED, wanted) and (not terrain or terrain in self._lone):
            return [self._lone[terrain]] if terrain else []
        gids = [gid for gid, own in self.terrain_of.items() if own == terrain or not self.keeps_within]
        misses = {gid: self._misses(self.marks(gid), wanted) for gid in gids}
        fewest = min(misses.values(), default=0)
        return sorted(gid for gid in gids if misses[gid] == fewest)

    def _misses(self, marks: Marks, wanted: Marks) -> int:
        """A wrong side shows more than a wrong corner."""
        return sum(2 - at % 2 for at in self.terrains.places if marks[at] != wanted[at])


class Terrains:
    """All those of a map."""

    def __init__(self, tiled: TiledMap) -> None:
        self._layout = tiled.layout
        self._palettes = [Palette(each, tiled.classes) for each in tiled.terrain_sets]
        #: The palette and the number of each terrain that has tiles.
        self.named: dict[str, tuple[Palette, int]] = {}
        for palette in self._palettes:
            for terrain in sorted(set(palette.terrain_of.values())):
                self.named.setdefault(palette.terrains.names[terrain - 1], (palette, terrain))

    def name_of(self, gid: int) -> str:
        palette = self._palette_of(gid)
        return palette.terrains.names[palette.terrain(gid) - 1] if palette else ""

    def paint(self, cell: Cell, name: str | None, tile_at: Callable[[Cell], int | None]) -> dict[Cell, int]:
        """The gids that put a terrain in a cell, or else empty it. `tile_at` gives None off the map."""
        painted = {cell: 0}
        palette, terrain = self.named[name] if name is not None else (None, 0)

        def now_at(place: Cell) -> int | None:
            return painted.get(place, tile_at(place))

        replaced = self._palette_of(tile_at(cell) or 0)
        if replaced and replaced is not palette and replaced.has_gaps:
            self._touch_up(replaced, cell, 0, now_at, painted)
        if palette:
            wanted: Marks = (terrain,) * 8
            if palette.keeps_within:
                wanted = self._joined(palette, cell, terrain, now_at)
            current = tile_at(cell) or 0
            painted[cell] = palette.pick(
                cell, wanted, terrain, current * (palette.terrain(current) == terrain)
            )
            self._touch_up(palette, cell, terrain, now_at, painted)
        return painted

    def _touch_up(
        self,
        palette: Palette,
        cell: Cell,
        terrain: int,
        tile_at: Callable[[Cell], int | None],
        painted: dict[Cell, int],
    ) -> None:
        """Fits the tiles around a cell to its new terrain."""
        for at, other in enumerate(self._layout.around(cell)):
            gid = tile_at(other)
            if gid is None or (gid and not palette.terrain(gid)):
                continue
            if not palette.keeps_within and (gid or palette.has_gaps):
                facing = [(at + 4 + step) % 8 for step in ((0,) if at % 2 else (-1, 0, 1))]
                wanted = tuple(terrain if i in facing else it for i, it in enumerate(palette.marks(gid)))
                painted[other] = palette.pick(other, wanted, current=gid)
            elif gid:
                own = palette.terrain(gid)
                painted[other] = palette.pick(other, self._joined(palette, other, own, tile_at), own, gid)

    def _joined(
        self, palette: Palette, cell: Cell, terrain: int, tile_at: Callable[[Cell], int | None]
    ) -> Marks:
        """Toward the edge of the map, a tile stays as it was drawn."""
        drawn = palette.marks(tile_at(cell) or 0)
        gids = list(map(tile_at, self._layout.around(cell)))
        marks = palette.joined(terrain, [terrain if gid is None else palette.terrain(gid) for gid in gids])
        for at in range(8):
            if any(gids[(at + step) % 8] is None for step in ((-1, 0, 1) if at % 2 else (0,))):
                marks = (*marks[:at], min(marks[at], drawn[at]), *marks[at + 1 :])
        return marks

    def _palette_of(self, gid: int) -> Palette | None:
        return next((palette for palette in self._palettes if palette.terrain(gid)), None)
