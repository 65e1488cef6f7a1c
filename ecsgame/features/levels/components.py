"""Levels, and the parts that they are built into."""

from dataclasses import KW_ONLY, dataclass, field

from ecsgame.core.exclusive import Exclusive
from ecsgame.core.kinds import Color, Count, FileName, Positive, PrefabName, Proportion


@dataclass
class Tilemap(Exclusive):
    """Builds a level, whose top-left corner is at the Position, or else at the origin.

    Give either `file`, a Tiled map, or `rows` of text. In `rows`, each character of `legend` spawns that
    prefab in the middle of a `cell` (pixels: one number, or width and height); dots and spaces are empty.
    `solid` lists what is merged into colliders: the names of a Tiled map's layers, in place of what the map
    itself says, or the names of prefabs in the legend.

    Setting another `file` or `rows` builds the level anew. All that it built goes when the entity does.
    """

    file: FileName | None = None
    _: KW_ONLY
    rows: str | tuple[str, ...] = ""
    legend: dict[str, PrefabName] = field(default_factory=dict)
    cell: Positive | tuple[Positive, Positive] = 32.0
    solid: tuple[str, ...] | None = None
    # Left, top, right and bottom of the level in the world, once it is built.
    area: tuple[float, float, float, float] | None = field(default=None, init=False)


@dataclass
class TileLayer:
    """Draws a tile layer of the Tiled map `file`, from the Position. A Tilemap spawns one for each.

    `index` counts all the map's layers from 0 at the back, and `name` is the layer's name in Tiled.
    `tint` multiplies its colours and `alpha` its opacity. `left_out` are the gids that spawned prefabs.
    """

    file: FileName
    index: Count
    _: KW_ONLY
    name: str = ""
    tint: Color = "white"
    alpha: Proportion = 1.0
    left_out: tuple[int, ...] = ()


@dataclass(frozen=True)
class TileAnimation:
    """Plays the animation of tile number `tile` of the Tiled map `file` on the Sprite. A Tilemap adds it."""

    file: FileName
    tile: Count
