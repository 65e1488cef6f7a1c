"""The tileset: the same forty tiles in each theme.

A ground tile is cut from the middle of a picture of itself and its neighbours, so edges meet.
"""

import random
from collections.abc import Callable

from PIL.Image import Image

from . import scenery
from .canvas import Canvas, Pictures, Shape, sheet
from .palette import FROST, INK, MEADOW, WHITE, WOOD, Theme

TILE = 32
HALF = TILE // 2
FAR = 64  # Beyond the edge of the canvas.


def pictures() -> Pictures:
    return {"tiles": sheet([*tiles(MEADOW), *tiles(FROST)], columns=8)}


def tiles(theme: Theme) -> list[Image]:
    def row(*ends: str) -> list[Image]:
        sides = (("left",), (), ("right",), ("left", "right"))
        return [block(theme, {*ends, *side}) for side in sides]

    return [
        *row("top"),
        *(slope(theme, rise, depth) for depth in (0, TILE) for rise in (1, -1)),
        *row(),
        *(block(theme, set(), seed) for seed in (1, 2, 3, 4)),
        *row("bottom"),
        *row("top", "bottom"),
        plank(-HALF + 1.25, FAR),
        plank(-FAR, FAR),
        plank(-FAR, HALF - 1.25),
        spikes(),
        *scenery.tiles(theme),
    ]


def block(theme: Theme, exposed: set[str], seed: int = 0) -> Image:
    art = Canvas(2 * TILE, 2 * TILE)
    left, top, right, bottom = (
        HALF if side in exposed else FAR for side in ("left", "top", "right", "bottom")
    )
    earth = art.box((right - left) / 2, (bottom - top) / 2, left + right, top + bottom, 6)
    return ground(art, theme, earth, lambda x: -top, seed)


def slope(theme: Theme, rise: int, depth: int) -> Image:
    """A diagonal tile, or with a `depth` of one tile, the tile below it."""

    def surface(x: float) -> float:
        return -rise * x - depth

    art = Canvas(2 * TILE, 2 * TILE)
    earth = art.polygon((-FAR, surface(-FAR)), (FAR, surface(FAR)), (FAR, FAR), (-FAR, FAR))
    return ground(art, theme, earth, surface, 0)


def ground(art: Canvas, theme: Theme, earth: Shape, surface: Callable[[float], float], seed: int) -> Image:
    inside = earth.grown(-1.4)
    art.fill(earth, INK)
    art.fill(inside, theme.soil.base)
    stones(art, theme, earth.grown(-4), seed)
    art.fill(inside - earth.grown(-4), theme.soil.dark, opacity=0.6)

    def layer(depth: float) -> Shape:
        ends = [(x, surface(x) + depth) for x in (-FAR, FAR)]
        return art.polygon(*ends, (FAR, -3 * FAR), (-FAR, -3 * FAR))

    fringe = (art.circle(x, surface(x) + 8, 4.6 if x % 16 == 4 else 3.6) for x in range(-28, 32, 8))
    turf = layer(9) | art.union(fringe)
    art.fill(inside & turf.moved(0, 3.5), theme.soil.dark)
    art.fill(inside & turf.moved(0, 1), theme.turf.dark)
    art.fill(inside & turf.moved(0, -1), theme.turf.base)
    art.fill(inside & layer(4), theme.turf.light)
    return middle(art)


def stones(art: Canvas, theme: Theme, within: Shape, seed: int) -> None:
    chance = random.Random(seed)
    for x, y in ((-8, -8), (7, -3), (-5, 7), (9, 10)):
        x, y = x + chance.randint(-2, 2), y + chance.randint(-2, 2)
        size = chance.uniform(1.2, 2.8)
        speck = art.ellipse(x, y, size * 1.3, size) & within
        art.fill(speck, chance.choice((theme.soil.light, theme.soil.dark)), opacity=0.45)
    if seed == 3:
        boulder = art.blob((-9, -3), (-2, -8), (8, -5), (10, 5), (-7, 7))
        art.fill(boulder.grown(1).moved(0, 0.75), theme.soil.dark)
        art.solid(boulder, theme.soil._replace(base=theme.soil.light), outline=0)
    if seed == 4:
        gem = art.polygon((-5, -2), (-2.5, -5), (2.5, -5), (5, -2), (0, 5))
        art.fill(gem.grown(1.5), theme.soil.dark)
        art.solid(gem, theme.bloom, outline=0, bevel=1.5)


def plank(left: float, right: float) -> Image:
    art = Canvas(2 * TILE, 2 * TILE)
    art.solid(art.box((left + right) / 2, -10.5, right - left, 8.5, 2.5), WOOD, outline=1.25)
    art.fill(art.box(0, -10.5, 1, 8.5) | art.circle(4, -10.5, 1).paired(), WOOD.dark)
    return middle(art)


def spikes() -> Image:
    art = Canvas(TILE, TILE)
    for x in (-10.25, 10.25, 0):
        art.solid(art.polygon((x - 5, 17), (x, 0), (x + 5, 17)), WHITE, outline=1.25, bevel=3)
    return art.picture()


def middle(art: Canvas) -> Image:
    return art.picture().crop((HALF, HALF, HALF + TILE, HALF + TILE))
