"""Drawing TileLayer components, at a cost that depends on the view and not on the size of the map."""

from bisect import bisect_left, bisect_right
from typing import Any

import cython

from ecsgame.errors import InvalidValueError
from ecsgame.features.levels.components import TileLayer
from ecsgame.features.levels.pictures import MapPictures
from ecsgame.formats.tiled.maps import read_map
from ecsgame.formats.tiled.model import CellLayer
from ecsgame.formats.tiled.placement import place_in_cell
from ecsgame.render.batch import packed
from ecsgame.render.images import load_image

if not cython.compiled:
    from math import floor

    from ecsgame.render.atlas import Region
    from ecsgame.render.batch import Batch, faded
    from ecsgame.render.painter import Painter


class Stamp:
    """How one gid is drawn, from the top left of its cell. A negative size mirrors it."""

    def __init__(self, region: Region, placement: Any) -> None:
        self.region = region
        self.x: float = placement.x
        self.y: float = placement.y
        self.width: float = placement.width * placement.scale_x
        self.height: float = placement.height * placement.scale_y
        self.angle: float = placement.angle


class Mosaic:
    """A tile layer, ready to draw."""

    def __init__(self, batch: Batch, assets: Any, drawing: Any) -> None:
        stamp: Stamp
        tiled = assets.load(drawing.file, read_map)
        layer = tiled.layers[drawing.index] if 0 <= drawing.index < len(tiled.layers) else None
        if not isinstance(layer, CellLayer):
            raise InvalidValueError(f"layer {drawing.index} of {drawing.file} is not a tile layer.")
        self.batch = batch
        self.assets = assets
        self.tiled = tiled
        self.pictures = MapPictures(drawing.file, tiled)
        self.cell_width: float = tiled.cell_width
        self.cell_height: float = tiled.cell_height
        self.leftward = tiled.render_order.startswith("left")
        self.upward = tiled.render_order.endswith("up")
        self.rows = layer.rows
        self.row_numbers = list(layer.rows)
        self.regions: dict[Any, Region] = {}
        self.stamps: dict[int, Stamp] = {}
        self.animated: list[tuple[Stamp, Any]] = []
        # Pixels that a tile may reach from the corner of its cell.
        self.overhang = 0.0
        for gid in sorted(layer.gids.difference(drawing.left_out)):
            tile = tiled.tile(gid)
            stamp = self.stamps[gid] = Stamp(self._region(tile.picture), place_in_cell(tiled, gid))
            reach = max(abs(stamp.x), abs(stamp.y)) + max(abs(stamp.width), abs(stamp.height)) / 2
            self.overhang = max(self.overhang, reach)
            if tile.animation:
                self.animated.append((stamp, tile))

    def animate(self, milliseconds: Any) -> Any:
        stamp: Stamp
        for stamp, tile in self.animated:
            stamp.region = self._region(tile.picture_at(milliseconds))

    def draw(self, x: float, y: float, tint: cython.uint) -> Any:
        """Tiles that overlap do so in the map's render order."""
        top: float = (self.batch.top - y - self.overhang) / self.cell_height
        bottom: float = (self.batch.bottom - y + self.overhang) / self.cell_height
        numbers = self.row_numbers[
            bisect_left(self.row_numbers, top) : bisect_right(self.row_numbers, bottom)
        ]
        for number in numbers[::-1] if self.upward else numbers:
            row: float = number
            for first, gids in self.rows[number][::-1] if self.leftward else self.rows[number]:
                column: float = first
                self._draw_run(gids, x + column * self.cell_width, y + row * self.cell_height, tint)

    def _draw_run(self, gids: Any, x: float, y: float, tint: cython.uint) -> cython.int:
        step: cython.Py_ssize_t
        index: cython.Py_ssize_t
        stamp: Any
        left: float = (self.batch.left - x - self.overhang) / self.cell_width
        right: float = (self.batch.right - x + self.overhang) / self.cell_width
        count: cython.Py_ssize_t = len(gids)
        if not (left < count and right >= 0.0):
            return 0
        first: cython.Py_ssize_t = cython.cast(cython.Py_ssize_t, floor(max(left, 0.0)))
        last: cython.Py_ssize_t = cython.cast(cython.Py_ssize_t, floor(min(right, count - 1.0)))
        cells = gids
        for step in range(last - first + 1):
            index = last - step if self.leftward else first + step
            stamp = self.stamps.get(cells[index]) if cells[index] else None
            if stamp is not None:
                it: Stamp = stamp
                across: float = x + index * self.cell_width + it.x
                self.batch.image(it.region, across, y + it.y, it.width, it.height, it.angle, tint)
        return 0

    def _region(self, picture: Any) -> Region:
        if picture not in self.regions:
            whole = self.batch.atlas.region(load_image(self.assets, self.pictures.image(picture)))
            self.regions[picture] = whole.part(picture.x, picture.y, picture.width, picture.height)
        return self.regions[picture]


class TilePainter(Painter):
    def __init__(self, world: Any, batch: Batch) -> None:
        Painter.__init__(self, world, batch, TileLayer)
        self.mosaics: dict[Any, Mosaic] = {}

    def paint(self, entity: Any, drawing: Any, companion: Any, x: float, y: float, angle: float) -> Any:
        tint: cython.uint = faded(packed(drawing.tint), drawing.alpha)
        if tint >> 24:
            key = (drawing.file, drawing.index, tuple(drawing.left_out))
            if key not in self.mosaics:
                self.mosaics[key] = Mosaic(self.batch, self.world.assets, drawing)
            mosaic: Mosaic = self.mosaics[key]
            mosaic.animate(self.world.tick * 1000 // self.world.tick_rate)
            mosaic.draw(x, y, tint)
