"""Levels, and the parts that they are built into."""

from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from ecsgame.core.exclusive import Exclusive
from ecsgame.core.kinds import (
    Color,
    Count,
    Duration,
    FileName,
    InputName,
    Point,
    Positive,
    PrefabName,
    Proportion,
)
from ecsgame.core.naming import name_of, names_of
from ecsgame.render.frame import Blend


@dataclass
class Tilemap(Exclusive):
    """Builds a level, whose top-left corner is at the Position, or else at the origin.

    Give either `file`, a Tiled map, or `rows` of text. In `rows`, each character of `legend` spawns that
    prefab in the middle of a `cell` (pixels: one number, or width and height); dots and spaces are empty.
    `solid` lists what is merged into colliders: the names of a Tiled map's layers, in place of what the map
    itself says, or the names of prefabs in the legend. With a Tiled `tileset`, a cell of `rows` whose prefab
    is named like a terrain shows the tile that joins its neighbours. `costs` gives what a path pays for a
    cell, by the name of what it holds.

    Setting another `file` or `rows` builds the level anew. All that it built goes when the entity does.
    """

    file: FileName | None = None
    _: KW_ONLY
    rows: str | tuple[str, ...] = ""
    legend: dict[str, PrefabName] = field(default_factory=dict)
    cell: Positive | tuple[Positive, Positive] = 32.0
    solid: tuple[str, ...] | None = None
    tileset: FileName | None = None
    costs: dict[str, Positive] = field(default_factory=dict)
    # Left, top, right and bottom of the level in the world, once it is built.
    area: tuple[float, float, float, float] | None = field(default=None, init=False)
    # What the level's Grid has put in its cells, by layer, column and row.
    changes: dict[tuple[int, int, int], int | str | None] = field(
        default_factory=dict, init=False, repr=False
    )

    def __post_init__(self) -> None:
        self.legend = {symbol: name_of(prefab) for symbol, prefab in dict(self.legend).items()}
        self.solid = names_of(self.solid)


@dataclass
class TileLayer:
    """Draws a tile layer of the Tiled map `file`, from the Position. A Tilemap spawns one for each.

    `index` counts all the map's layers from 0 at the back, and `name` is the layer's name in Tiled.
    `tint` multiplies its colours and `alpha` its opacity. `blend` is as for a Sprite. `left_out` are the
    gids that spawned prefabs. A layer that is sorted by y is two entities, for its flat and its tall `tiles`.
    """

    file: FileName
    index: Count
    _: KW_ONLY
    name: str = ""
    tint: Color = "white"
    alpha: Proportion = 1.0
    blend: Blend = "normal"
    tiles: Literal["all", "flat", "tall"] = "all"
    left_out: tuple[int, ...] = ()


@dataclass(frozen=True)
class TileAnimation:
    """Plays the animation of tile number `tile` of the Tiled map `file` on the Sprite. A Tilemap adds it."""

    file: FileName
    tile: Count


@dataclass
class GridMover(Exclusive):
    """Moves the entity from cell to cell of the level that it is on, taking `duration` for each.

    It steps to the neighbour that lies most nearly in `direction`, which is then cleared, unless it is to
    `keep_going`. While it is `steered`, the inputs `left`, `right`, `up` and `down` set that. With
    `diagonal` it also steps across corners, though never past a blocked cell. Solid cells block it, and so do
    the colliders that would push its own.
    """

    duration: Duration = 0.15
    _: KW_ONLY
    direction: Point | None = None
    keep_going: bool = False
    diagonal: bool = False
    steered: bool = False
    left: InputName = "left"
    right: InputName = "right"
    up: InputName = "up"
    down: InputName = "down"
    # The centre of the cell that it is stepping into, and the ticks until it is there.
    target: Point | None = field(default=None, init=False)
    ticks_left: int = field(default=0, init=False)
    # The direction of its last step.
    heading: Point | None = field(default=None, init=False)
