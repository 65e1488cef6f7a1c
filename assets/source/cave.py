"""The cave's tiles, back wall and torches. They are drawn in full light, which the game takes away."""

import random

from PIL import Image

from . import terrain
from .canvas import Canvas, Pictures, sheet
from .palette import CAVE, GOLD, ORANGE, STEEL, WOOD, Ramp

WALL = 256
STONE = Ramp("#7d7292", "#6c6283", "#544b6b")


def pictures() -> Pictures:
    return {
        "cave_tiles": sheet(terrain.tiles(CAVE), columns=8),
        "cave_wall": wall(),
        "torch": sheet([torch(lean, top) for lean, top in ((0, -22), (2, -20), (-1, -23), (-2.5, -19))]),
    }


def wall() -> Image.Image:
    """Boulders in staggered rows. One that crosses an edge is drawn at the opposite edge too, so it tiles."""
    art, chance = Canvas(WALL + 16, WALL + 16), random.Random(5)
    art.fill(art.box(0, 0, 2 * WALL, 2 * WALL), "#484060")
    for row in range(6):
        for column in range(4):
            x = (column + row % 2 / 2) * WALL / 4 + chance.uniform(-5, 5) - WALL / 2
            y = row * WALL / 6 + chance.uniform(-3, 3) - WALL / 2
            ring = ((-32, -12), (-18, -22), (20, -22), (33, -10), (31, 15), (14, 22), (-20, 21), (-33, 10))
            corners = [(dx + chance.uniform(-5, 5), dy + chance.uniform(-3.5, 3.5)) for dx, dy in ring]
            base = chance.choice(("#6c6283", "#665c7d", "#716788"))
            for left, top in ((x + i * WALL, y + j * WALL) for i in (-1, 0, 1) for j in (-1, 0, 1)):
                if max(abs(left), abs(top)) < WALL / 2 + 48:
                    boulder = art.blob(*((left + dx, top + dy) for dx, dy in corners))
                    art.fill(boulder, STONE.dark)
                    art.fill(boulder & boulder.moved(-1, -3), STONE.light)
                    art.fill(boulder & boulder.moved(-1, -3) & boulder.moved(1, 2), base)
    return art.picture().crop((8, 8, WALL + 8, WALL + 8))


def torch(lean: float, top: float) -> Image.Image:
    art = Canvas(24, 48)
    art.solid(art.polygon((-3.5, 4), (3.5, 4), (2, 22), (-2, 22)), WOOD, outline=1.1, bevel=1.5)
    art.fill(art.blob((lean, top), (lean, top), (9, -4), (4, 5), (-4, 5), (-9, -4)), ORANGE.base)
    art.fill(art.blob((-lean / 2, top + 8), (-lean / 2, top + 8), (6, -1), (0, 6), (-6, -1)), GOLD.base)
    art.fill(art.ellipse(0, -1, 2.5, 4), GOLD.light)
    art.solid(art.box(0, 5, 12, 5, 1.5), STEEL, outline=1.1, bevel=1)
    return art.picture()
