"""Drawing TileLayer components, at a cost that depends on the view and not on the size of the map."""

from contextlib import suppress
from typing import Any

import cython

from ecsgame.errors import EcsGameError, InvalidValueError
from ecsgame.features.levels.components import TileLayer, Tilemap
from ecsgame.features.levels.system import TilemapSystem
from ecsgame.formats.tiled.layouts import MAX_CELLS
from ecsgame.render.batch import packed
from ecsgame.render.frame import blend_number
from ecsgame.render.images import load_image, region_of

if not cython.compiled:
    from ecsgame.render.atlas import Region
    from ecsgame.render.batch import Batch, faded
    from ecsgame.render.painter import Painter

# A share of a cell's height. Ground may stick out this far above its cell, as tufts of grass do.
TALLEST_GROUND = 0.25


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
    """A tile layer, ready to draw. It keeps a copy of the gids that were last in view."""

    def __init__(self, batch: Batch, assets: Any, drawing: Any) -> None:
        # Every world has the painter, and only one with a map waits for these to load.
        from ecsgame.features.levels.cells import TileCells
        from ecsgame.features.levels.pictures import MapPictures
        from ecsgame.formats.tiled.maps import read_map
        from ecsgame.formats.tiled.model import CellLayer

        tiled = assets.load(drawing.file, read_map)
        layer = tiled.layers[drawing.index] if 0 <= drawing.index < len(tiled.layers) else None
        if not isinstance(layer, CellLayer):
            raise InvalidValueError(f"layer {drawing.index} of {drawing.file} is not a tile layer.")
        self.batch = batch
        self.assets = assets
        self.tiled = tiled
        self.layout = tiled.layout
        self.pictures = MapPictures(drawing.file, tiled)
        self.left_out, self.tiles = frozenset(drawing.left_out), drawing.tiles
        square = tiled.layout.orientation == "orthogonal"
        self.leftward = square and tiled.render_order.startswith("left")
        self.upward = square and tiled.render_order.endswith("up")
        # Whoever stands beside a diamond or a hexagon is in front of it from its middle down.
        self.foot: float = tiled.layout.height if square else tiled.layout.height / 2
        # From one cell of a line to the next that is drawn.
        step, (across, line) = (
            tiled.layout.stride * (-1 if self.leftward else 1),
            tiled.layout.on_lattice((0, 0)),
        )
        self.step_column, self.step_row = tiled.layout.from_lattice(across + step, line)
        self.step_x: float = step * tiled.layout.step_x
        self.own_cells = TileCells(layer)
        self.cells: Any = None
        self.revision = 0
        self.shown: Any = None
        self.regions: dict[Any, Region] = {}
        self.stamps: dict[int, Any] = {}
        self.animated: list[tuple[Stamp, Any]] = []
        # Pixels that a tile may reach beyond its cell.
        self.overhang = 0.0

    def animate(self, milliseconds: Any) -> Any:
        stamp: Stamp
        for stamp, tile in self.animated:
            stamp.region = self._region(tile.picture_at(milliseconds))

    def use(self, cells: Any) -> None:
        """With None, the cells are those of the file."""
        cells = cells or self.own_cells
        if cells is not self.cells or cells.revision != self.revision:
            for gid in sorted(cells.gids - self.stamps.keys()):
                self.stamps[gid] = None if gid in self.left_out or gid in cells.spawning else self._stamp(gid)
            self.cells, self.revision, self.shown = cells, cells.revision, None
            self.area = self.layout.area(*cells.extent())

    def draw(self, x: float, y: float, tint: cython.uint) -> Any:
        left, top, right, bottom = self.area
        left = max(self.batch.left - x - self.overhang, left)
        top = max(self.batch.top - y - self.overhang, top)
        right = min(self.batch.right - x + self.overhang, right)
        bottom = min(self.batch.bottom - y + self.overhang, bottom)
        if not (left < right and top < bottom):
            return
        acrosses, lines = near = self.layout.lattice_near((left, top, right, bottom))
        if near != self.shown:
            columns, rows = self.cells.clip(*self.layout.block_of(acrosses, lines))
            # Only the far-flung parts of an infinite map can be more, and then each is smaller than a pixel.
            if not 0 < len(columns) * len(rows) <= MAX_CELLS or len(acrosses) * len(lines) > 8 * MAX_CELLS:
                return
            self.gids = self.cells.block(columns, rows)
            self.left, self.top, self.width, self.height = columns.start, rows.start, len(columns), len(rows)
            self.walks = self._walks(acrosses, lines)
            self.shown = near
        self._draw_lines(x, y, tint)

    def _walks(self, acrosses: Any, lines: Any) -> list[Any]:
        """For each line in Tiled's order: its first cell and that cell's corner, and how many follow."""
        layout, walks = self.layout, []
        for line in lines[::-1] if self.upward else lines:
            places = range(layout.first_from(acrosses.start, line), acrosses.stop, layout.stride)
            places = places[::-1] if self.leftward else places
            cell = layout.from_lattice(places.start, line)
            walks.append((*cell, places.start * layout.step_x, line * layout.step_y, len(places)))
        return walks

    def _draw_lines(self, x: float, y: float, tint: cython.uint) -> cython.int:
        first_column: cython.Py_ssize_t
        first_row: cython.Py_ssize_t
        count: cython.Py_ssize_t
        index: cython.Py_ssize_t
        across: float
        down: float
        for first_column, first_row, across, down, count in self.walks:
            self.batch.foot = y + down + self.foot
            for index in range(count):
                column: cython.Py_ssize_t = first_column + index * self.step_column - self.left
                row: cython.Py_ssize_t = first_row + index * self.step_row - self.top
                if (
                    0 <= column < self.width
                    and 0 <= row < self.height
                    and self.gids[row * self.width + column]
                ):
                    it: Stamp = self.stamps.get(self.gids[row * self.width + column])  # type: ignore[assignment]
                    if it is not None:
                        at: float = x + across + index * self.step_x + it.x
                        self.batch.image(it.region, at, y + down + it.y, it.width, it.height, it.angle, tint)
        return 0

    def _stamp(self, gid: Any) -> Any:
        from ecsgame.formats.tiled.placement import place_in_cell

        tile, placement = self.tiled.tile(gid), place_in_cell(self.tiled, gid)
        if self.tiles != "all" and self._is_tall(tile.picture, placement) != (self.tiles == "tall"):
            return None
        stamp: Stamp = Stamp(self._region(tile.picture), placement)
        for corner in [(across, down) for across in (0, placement.width) for down in (0, placement.height)]:
            x, y = placement.apply(corner)
            self.overhang = max(self.overhang, -x, -y, x - self.layout.width, y - self.layout.height)
        if tile.animation:
            self.animated.append((stamp, tile))
        return stamp

    def _is_tall(self, picture: Any, placement: Any) -> Any:
        """By what it shows, since isometric ground often has empty room above it."""
        box = (picture.x, picture.y, picture.x + picture.width, picture.y + picture.height)
        shown = load_image(self.assets, self.pictures.image(picture)).crop(box).getchannel("A").getbbox()
        if shown is None or placement.angle % 90:
            return False
        top = min(placement.apply(shown[:2])[1], placement.apply(shown[2:])[1])
        return top < -TALLEST_GROUND * self.layout.height

    def _region(self, picture: Any) -> Region:
        if picture not in self.regions:
            whole = region_of(self.batch, self.assets, self.pictures.image(picture))
            self.regions[picture] = whole.part(picture.x, picture.y, picture.width, picture.height)
        return self.regions[picture]


class TilePainter(Painter):
    def __init__(self, world: Any, batch: Batch) -> None:
        Painter.__init__(self, world, batch, TileLayer)
        self.mosaics: dict[Any, Mosaic] = {}
        self.tilemaps = world.query(Tilemap)
        self.levels = None
        with suppress(EcsGameError):
            self.levels = world.system(TilemapSystem)

    def underlay(self) -> None:
        """The background colour of each map."""
        for _, (tilemap,) in self.tilemaps:
            if tilemap.file is not None:
                from ecsgame.formats.tiled.maps import read_map

                # A file that was set a moment ago is the system's to refuse.
                with suppress(EcsGameError):
                    if color := self.world.assets.load(tilemap.file, read_map).background:
                        self.batch.cover(packed(color))

    def paint(self, entity: Any, drawing: Any, companion: Any, x: float, y: float, angle: float) -> Any:
        tint: cython.uint = faded(packed(drawing.tint), drawing.alpha)
        if tint >> 24:
            key = (entity, drawing.file, drawing.index, tuple(drawing.left_out), drawing.tiles)
            if key not in self.mosaics:
                self.mosaics = {
                    old: it
                    for old, it in self.mosaics.items()
                    if old[0] != entity and self.world.alive(old[0])
                }
                self.mosaics[key] = Mosaic(self.batch, self.world.assets, drawing)
            mosaic: Mosaic = self.mosaics[key]
            mosaic.use(self.levels and self.levels.changed_cells(entity, drawing))
            mosaic.animate(self.world.tick * 1000 // self.world.tick_rate)
            self.batch.blend = blend_number(drawing.blend)
            mosaic.draw(x, y, tint)
