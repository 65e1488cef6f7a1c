"""Changing one cell of a map of rooms, and the tick in which collision takes that in."""

import base64
import json
import zlib
from array import array
from itertools import count
from math import isqrt
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.scene import Peer, Scene, Trial, require

ROOM = 10
TILE = 16
WALL, FLOOR = 1, 2


def changing(cells: int) -> Trial:
    from ecsgame import Tilemap, World

    side, folder, world = max(isqrt(cells), 2 * ROOM), TemporaryDirectory(), World()
    world.spawn(Tilemap(str(_write_map(Path(folder.name), side))))
    grid, turns = world.grid(), count()
    doors = [(7 * at % side, ROOM * (at % (side // ROOM))) for at in range(50)]
    seen: list[bool] = []

    def tick() -> None:
        """Opens a door in one of the walls that cross the whole map, or shuts it again."""
        door, shuts = divmod(next(turns), 2)
        cell = doors[door % len(doors)]
        grid.set(cell, "wall" if shuts else None)
        world.step()
        seen.append(bool(world.overlapping(grid.center(cell))) == shuts)

    def check(ticks: int) -> None:
        folder.cleanup()
        require(len(seen) >= ticks and all(seen), "collision does not follow the cells")

    return Trial(tick, check)


def _write_map(folder: Path, side: int) -> Path:
    from PIL import Image

    def layer(gids: list[int]) -> dict[str, object]:
        data = base64.b64encode(zlib.compress(array("I", gids))).decode()
        packing = {"encoding": "base64", "compression": "zlib"}
        return {"type": "tilelayer", "width": side, "height": side, "data": data, **packing}

    Image.new("RGB", (2 * TILE, TILE), "gray").save(folder / "tiles.png")
    size = {"tilewidth": TILE, "tileheight": TILE}
    wall = {"id": WALL - 1, "type": "wall", "properties": [{"name": "solid", "value": True}]}
    walls = [0 if x % ROOM and y % ROOM else WALL for y in range(side) for x in range(side)]
    document = {
        "orientation": "orthogonal",
        "width": side,
        "height": side,
        "tilesets": [{"firstgid": 1, "image": "tiles.png", "tiles": [wall], **size}],
        "layers": [layer([FLOOR] * side**2), layer(walls)],
        **size,
    }
    (folder / "rooms.tmj").write_text(json.dumps(document), encoding="utf-8")
    return folder / "rooms.tmj"


def on_a_hundredth(cells: int) -> Trial:
    return changing(cells // 100)


# "About the same" is taken as within a half again.
SCENE = Scene(
    "changing a cell of a 1000x1000 map",
    changing,
    1000 * 1000,
    [Peer("ecsgame on 100x100", on_a_hundredth, target=0.67, environment=None)],
    small=400,
)
