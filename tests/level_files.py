"""Writes small Tiled maps and sprite sheets for tests, and finds the public ones."""

import json
from pathlib import Path

import pytest
from PIL import Image

from ecsgame import Collider, Position, Tilemap, World
from ecsgame.core.assets import Assets

PUBLIC_FILES = Path(__file__).resolve().parents[2] / "shared" / "files"

needs_public_files = pytest.mark.skipif(
    not PUBLIC_FILES.is_dir(), reason="the public maps and sheets in ../shared/files are absent"
)

CELL = 16
TILESET = {
    "name": "ground",
    "image": "tiles.png",
    "tilewidth": CELL,
    "tileheight": CELL,
    "columns": 4,
}


def expected(kind):
    """The public maps or sheets, each with its counts."""
    if not PUBLIC_FILES.is_dir():
        return {"absent": {}}
    return json.loads((PUBLIC_FILES / "expected.json").read_text(encoding="utf-8"))[kind]


def tile_color(number):
    return (40 + 60 * (number % 4), 40 + 60 * (number // 4), 90, 255)


def write_tiles(folder, name="tiles.png"):
    """Sixteen tiles, each of its own colour, with a white mark that shows how it is turned."""
    image = Image.new("RGBA", (4 * CELL, 4 * CELL))
    for number in range(16):
        x, y = number % 4 * CELL, number // 4 * CELL
        image.paste(tile_color(number), (x, y, x + CELL, y + CELL))
        image.paste("white", (x, y, x + 6, y + 2))
    folder.mkdir(parents=True, exist_ok=True)
    image.save(folder / name)
    return folder / name


def write_json(path, document):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(document), encoding="utf-8")
    return path


def properties(**values):
    types = {bool: "bool", int: "int", float: "float", str: "string", dict: "class"}
    return [{"name": name, "type": types[type(value)], "value": value} for name, value in values.items()]


def tile_layer(rows, **fields):
    """`rows` are lists of gids, or strings of hexadecimal gids with dots for empty cells."""
    cells = [
        int(cell.replace(".", "0"), 16) if isinstance(cell, str) else cell for row in rows for cell in row
    ]
    size = {"width": len(rows[0]), "height": len(rows)}
    return {"type": "tilelayer", "name": "Ground", "data": cells, **size, **fields}


def object_layer(*objects, **fields):
    numbered = [{"id": number, **each} for number, each in enumerate(objects, 1)]
    return {"type": "objectgroup", "name": "Things", "objects": numbered, **fields}


def map_document(*layers, tiles=(), tileset=None, **fields):
    return {
        "type": "map",
        "orientation": "orthogonal",
        "width": max([layer.get("width", 4) for layer in layers], default=4),
        "height": max([layer.get("height", 4) for layer in layers], default=4),
        "tilewidth": CELL,
        "tileheight": CELL,
        "tilesets": [{"firstgid": 1, **TILESET, "tiles": list(tiles), **(tileset or {})}],
        "layers": list(layers),
        **fields,
    }


def write_tmj(folder, *layers, **fields):
    write_tiles(folder)
    return write_json(folder / "level.tmj", map_document(*layers, **fields))


def write_tmx(folder, layers, tiles="", attributes=""):
    write_tiles(folder)
    path = folder / "level.tmx"
    path.write_text(
        f"""<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16" {attributes}>
 <tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="tiles.png"/>{tiles}</tileset>
 {layers}
</map>
""",
        encoding="utf-8",
    )
    return path


def sheet_frame(number, **fields):
    return {"frame": {"x": number % 4 * CELL, "y": number // 4 * CELL, "w": CELL, "h": CELL}, **fields}


def write_aseprite(folder, durations, tags=()):
    write_tiles(folder)
    frames = {f"hero {n}.aseprite": sheet_frame(n, duration=time) for n, time in enumerate(durations)}
    return write_json(
        folder / "hero.json", {"frames": frames, "meta": {"image": "tiles.png", "frameTags": list(tags)}}
    )


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def tile_with_shapes(number, *shapes, **fields):
    return {"id": number, "objectgroup": object_layer(*shapes), **fields}


def solid_outlines(world, tag="solid"):
    """The corners of each collider with the tag, in the world."""
    outlines = []
    for entity in world.tagged(tag):
        position, shape = world.get(entity, Position), world.get(entity, Collider).shape
        outlines.append({(round(position.x + x, 6), round(position.y + y, 6)) for x, y in shape.corners})
    return sorted(outlines, key=sorted)


def corners(left, top, right, bottom):
    return {(left, top), (right, top), (right, bottom), (left, bottom)}


def _staggered(orientation, axis, index, **fields):
    return {"orientation": orientation, "staggeraxis": axis, "staggerindex": index, **fields}


# The fields of a map in each of Tiled's layouts.
LAYOUTS = {
    "orthogonal": {},
    "isometric": {"orientation": "isometric", "tileheight": 8},
    **{
        f"{orientation}-{axis}-{index}": _staggered(
            orientation, axis, index, hexsidelength=8, tileheight=height
        )
        for orientation, height in (("staggered", 8), ("hexagonal", 16))
        for axis in "xy"
        for index in ("odd", "even")
    },
}
every_layout = pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)


def level_world(folder, *layers, size=(64, 64), prefabs=None, parts=(), **fields):
    """A world whose first entity is the map of these layers, with any other `parts`."""
    write_tmj(folder, *layers, **fields)
    world = World(size=size)
    world.assets = Assets(folder)
    world.prefabs.update(prefabs or {})
    world.spawn(Tilemap("level.tmj"), *parts)
    return world
