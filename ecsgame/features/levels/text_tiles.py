"""Gives the cells of a text level the tiles of a tileset's terrains."""

from dataclasses import replace

from ecsgame.core.assets import Assets
from ecsgame.errors import InvalidValueError
from ecsgame.features.levels.level import PREFABS, Level
from ecsgame.features.levels.pictures import MapPictures
from ecsgame.features.levels.terrain import Terrains
from ecsgame.features.sprites.components import Sprite
from ecsgame.formats.tiled.layouts import Cell
from ecsgame.formats.tiled.maps import read_tileset


class TextTiles:
    def __init__(self, assets: Assets, name: str, level: Level) -> None:
        self._tileset = assets.load(name, read_tileset)
        self._pictures = MapPictures(name, self._tileset)
        self._level = level
        self._named = {name.casefold(): it for name, it in Terrains(self._tileset).named.items()}
        if not self._named:
            raise InvalidValueError(f"{name} has no terrains. Mark some with Tiled's terrain editor.")

    def sprite(self, cell: Cell, own: Sprite | None) -> Sprite | None:
        """The prefab's `own` Sprite with the tile that joins its neighbours, if the cell holds a terrain."""
        layout = self._level.layout
        values = [self._level.value(PREFABS, place) for place in (cell, *layout.around(cell))]
        found, *others = (
            self._named.get(value.casefold()) if isinstance(value, str) else None for value in values
        )
        if found is None:
            return None
        palette, terrain = found
        around = [other[1] if other and other[0] is palette else 0 for other in others]
        gid = palette.pick(cell, palette.joined(terrain, around), terrain)
        image, frame = self._pictures.cutout(self._tileset.tile(gid).picture)
        return replace(own or Sprite(""), image=image, frame=frame, size=(layout.width, layout.height))
