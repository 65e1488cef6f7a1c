"""The ground of the quest sample, and what stands on it. All is seen from above and a little in front."""

import random
from typing import Any

import numpy as np
from PIL import Image, ImageColor

from .canvas import Canvas, Pictures, Shape, sheet
from .palette import BLUE, CYAN, GOLD, INK, MEADOW, ORANGE, RED, STEEL, WHITE, WOOD, Ramp

CELL = 48
STONE = Ramp("#c3c6dc", "#8d93b3", "#5a5f85")
ROCK = Ramp("#a596b8", "#75688f", "#4a4066")
PINE = Ramp("#6cc47e", "#2f8f62", "#1c5a50")
PLASTER = Ramp("#fffaea", "#f3e2bd", "#cdb088")

# Each terrain's colours, by the pixels in from its edge at which they begin.
TERRAINS = {
    "road": [(1.5, "#5ba64c"), (4, "#c19a62"), (6.5, "#dfc088")],
    "water": [(0.5, "#4a9448"), (3, "#8a6a48"), (7, "#d5f4ff"), (9, "#6cc6ee"), (16, "#4aa6e4")],
}
# Clockwise from the top, as Tiled lists them. A corner joins only if both of its sides do.
AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
JOINS = [
    marks
    for marks in ([number >> place & 1 for place in range(8)] for number in range(256))
    if all(marks[corner - 1] and marks[(corner + 1) % 8] for corner in (1, 3, 5, 7) if marks[corner])
]


def pictures() -> Pictures:
    return {
        "ground": sheet([terrain(name, marks) for name in TERRAINS for marks in JOINS], columns=len(JOINS)),
        "grass": floor("#6fbd57", "#69b653", "#559f49", "#8ed468", tufts=True),
        "floor": floor("#8a7d96", "#82758f", "#6c6080", "#a094ab", tufts=False),
        "oak": oak(),
        "pine": pine(),
        "flowers": flowers(),
        "rock": rock(),
        "crystal": crystal(),
        "house": house(RED),
        "forge": house(BLUE),
        "mouth": mouth(),
        "bars": bars(),
        "beacon": beacon(),
        "brazier": sheet([brazier(*it) for it in ((0, -30), (3, -27), (-1, -32), (-3, -26))]),
    }


def tileset() -> dict[str, Any]:
    """ground.png as a Tiled tileset, with a terrain set for each row."""
    count = len(JOINS)
    sets = [
        {
            "name": name,
            "type": "mixed",
            "tile": -1,
            "colors": [{"name": name, "color": bands[-1][1], "probability": 1, "tile": row * count}],
            "wangtiles": [{"tileid": row * count + index, "wangid": it} for index, it in enumerate(JOINS)],
        }
        for row, (name, bands) in enumerate(TERRAINS.items())
    ]
    image = {"image": "ground.png", "imagewidth": CELL * count, "imageheight": CELL * len(sets)}
    tiles = {"tilewidth": CELL, "tileheight": CELL, "columns": count, "tilecount": count * len(sets)}
    return {"type": "tileset", "name": "ground", "margin": 0, "spacing": 0, "wangsets": sets} | image | tiles


def terrain(name: str, marks: list[int]) -> Image.Image:
    half = CELL / 2
    y, x = np.mgrid[:CELL, :CELL] + 0.5 - half
    depth = np.full((CELL, CELL), half)
    for corner in (1, 3, 5, 7):
        right, down = AROUND[corner]
        across, along = np.maximum(x * right, 0), np.maximum(y * down, 0)
        open_x, open_y = (not marks[AROUND.index(side)] for side in ((right, 0), (0, down)))
        if open_x or open_y:
            depth = np.minimum(depth, half - np.hypot(across * open_x, along * open_y))
        elif not marks[corner]:
            depth = np.minimum(depth, np.hypot(half - x * right, half - y * down))
    depth += 0.7 * (np.sin(x * 4 * np.pi / CELL) + np.sin(y * 4 * np.pi / CELL)) - 0.7
    tile = Image.new("RGBA", (CELL, CELL))
    for start, color in TERRAINS[name]:
        band = Image.new("RGBA", tile.size, ImageColor.getrgb(color))
        band.putalpha(Image.fromarray((np.clip(depth - start, 0, 1) * 255).astype(np.uint8)))
        tile.alpha_composite(band)
    art, chance = Canvas(CELL, CELL), random.Random(str(marks))
    for _ in range(3 if name == "road" else 1):
        left, top = chance.uniform(-12, 12), chance.uniform(-12, 12)
        if name == "road":
            art.fill(art.ellipse(left, top, chance.uniform(1.5, 3), 1.4), "#c9a56c")
        else:
            art.fill(art.line((left / 2 - 6, top / 2), (left / 2 + 6, top / 2), width=2), "#8fd8f5")
    tile.alpha_composite(art.picture())
    return tile


def floor(base: str, patch: str, dark: str, light: str, tufts: bool) -> Image.Image:
    """Specks that keep clear of the edges, so that it tiles."""
    art, chance = Canvas(288, 288), random.Random(3)
    art.fill(art.box(0, 0, 300, 300), base)
    for index in range(64):
        x, y = (
            (index % 8 - 3.5) * 36 + chance.uniform(-11, 11),
            (index // 8 - 3.5) * 36 + chance.uniform(-11, 11),
        )
        if max(abs(x), abs(y)) < 110 and chance.random() < 0.3:
            art.fill(art.ellipse(x, y, chance.uniform(18, 32), chance.uniform(10, 16)), patch)
        elif chance.random() < 0.6:
            speck = art.line(
                (x - 4, y - 3), (x - 2, y + 1), (x, y - 4), (x + 2, y + 1), (x + 4, y - 3), width=1.5
            )
            art.fill(speck if tufts else art.ellipse(x, y, 4, 2.5), chance.choice((dark, light)))
    return art.picture()


def shadow(art: Canvas, y: float, radius: float) -> None:
    art.fill(art.ellipse(0, y, radius, radius * 0.32), INK, opacity=0.25)


def oak() -> Image.Image:
    art = Canvas(104, 120)
    shadow(art, 49, 34)
    art.solid(art.polygon((-12, 53), (-7, 42), (-6, 0), (6, 0), (7, 42), (12, 53)).rounded(1), WOOD)
    tiers = (((-28, 4, 20), (28, 4, 20), (0, 9, 22)), ((-19, -20, 21), (19, -18, 21), (0, -34, 22)))
    for lobes in tiers:
        art.solid(art.union(art.circle(*lobe) for lobe in lobes), MEADOW.leaves, bevel=6)
    fruit = art.union(art.circle(x, y, 3) for x, y in ((-30, 8), (24, 13), (-12, -24), (15, -30), (-3, 18)))
    art.solid(fruit, RED, outline=0, bevel=1.5)
    return art.picture()


def pine() -> Image.Image:
    art = Canvas(84, 120)
    shadow(art, 50, 30)
    art.solid(art.box(0, 42, 12, 22, 3), WOOD)
    for top, bottom, reach in ((-12, 38, 39), (-36, 12, 31), (-59, -14, 22)):
        bough = art.polygon((0, top), (reach, bottom - 5), (0, bottom + 2), (-reach, bottom - 5))
        art.solid(bough.rounded(2), PINE, bevel=5)
    return art.picture()


def flowers() -> Image.Image:
    art = Canvas(48, 48)
    for x, y, petals in ((-12, -6, WHITE), (9, -12, GOLD), (3, 9, RED), (-14, 14, WHITE)):
        art.fill(art.line((x, y), (x + 1, y + 8), width=1.6), PINE.base)
        art.fill(art.star(x, y, 6.5, 3).rounded(0.9), petals.light, petals.base)
        art.fill(art.circle(x, y, 1.7), ORANGE.base)
    return art.picture()


def rock() -> Image.Image:
    art = Canvas(64, 80)
    art.solid(art.box(0, 6, 56, 62, 12), Ramp(ROCK.base, ROCK.dark, "#322a4d"), bevel=4)
    art.fill(
        art.line((-10, 16), (-7, 25), (-11, 33), width=1.5) | art.line((12, 16), (14, 28), width=1.5), INK
    )
    art.solid(
        art.blob((-29, -30), (0, -37), (29, -32), (30, 0), (27, 16), (-4, 18), (-30, 13)), ROCK, bevel=4
    )
    art.fill(art.ellipse(-9, -14, 6, 3.5) | art.ellipse(11, 0, 4, 2.5), ROCK.dark, opacity=0.4)
    return art.picture()


def crystal() -> Image.Image:
    art = Canvas(48, 56)
    shadow(art, 21, 19)
    for x, tip, top in ((-8, -18, -4), (8, 17, -8), (0, 1, -24)):
        art.solid(
            art.polygon((x - 5, 22), (tip - 6, top + 9), (tip, top), (tip + 6, top + 9), (x + 5, 22)), CYAN
        )
    return art.picture()


def house(roof: Ramp) -> Image.Image:
    art = Canvas(176, 168)
    art.fill(art.box(0, 72, 160, 22, 10), INK, opacity=0.25)
    art.solid(art.box(0, 38, 140, 76, 3), PLASTER, bevel=4)
    art.solid(art.box(66, 38, 8, 76).paired() | art.box(0, 72, 140, 8), WOOD, outline=1)
    art.solid(art.box(0, 54, 30, 44, 8), Ramp(WOOD.base, WOOD.dark, "#5e3826"))
    art.fill(art.circle(8, 56, 2), GOLD.base)
    art.solid(art.box(39, 42, 24, 22, 3).paired(), GOLD)
    art.fill((art.box(39, 42, 2, 22) | art.box(39, 42, 24, 2)).paired(), WOOD.dark)
    thatch = art.polygon((-66, -62), (66, -62), (84, 18), (-84, 18)).rounded(2)
    art.solid(thatch, roof, bevel=5)
    for row in range(4):
        tiles = art.union(art.circle(x + row % 2 * 10, row * 17 - 54, 10) for x in range(-90, 90, 20))
        art.fill((tiles - tiles.moved(0, -2)) & thatch, roof.dark, opacity=0.7)
    art.solid(art.box(38, -60, 20, 36, 2), STONE)
    return art.picture()


def arch(art: Canvas, y: float) -> Shape:
    return art.circle(0, y - 8, 30) | art.box(0, y + 12, 60, 40)


def mouth() -> Image.Image:
    art = Canvas(208, 144)
    art.solid(
        art.blob((-104, 72), (-104, 72), (-92, -30), (-30, -76), (60, -62), (104, 0), (100, 72), (100, 72)),
        ROCK,
    )
    for x, y, radius in ((-68, 40, 24), (70, 44, 22), (-48, -14, 22), (50, -10, 24), (0, -34, 22)):
        art.solid(art.ellipse(x, y, radius * 1.2, radius), ROCK, outline=1, bevel=5)
    art.fill(arch(art, 40).grown(3), INK, "#2a2244")
    return art.picture()


def bars() -> Image.Image:
    art = Canvas(72, 84)
    rails = art.union(art.box(x, 0, 4, 84) for x in range(-24, 25, 12)) | art.box(0, 6, 72, 5)
    art.solid(rails & arch(art, 6), STEEL, outline=1, bevel=1)
    art.solid(art.box(0, 8, 16, 16, 4), GOLD)
    art.fill(art.circle(0, 6, 2.5) | art.box(0, 10, 2, 6), INK)
    return art.picture()


def beacon() -> Image.Image:
    art = Canvas(88, 104)
    shadow(art, 39, 40)
    for y, width, height in ((36, 68, 20), (22, 52, 16), (-2, 28, 38)):
        art.solid(art.box(0, y, width, height, 5), STONE, bevel=4)
    art.solid(art.ellipse(0, -32, 32, 20) & art.box(0, -20, 80, 24), GOLD, bevel=4)
    art.solid(art.ellipse(0, -32, 32, 8), GOLD)
    art.fill(art.ellipse(0, -32, 26, 5), INK)
    return art.picture()


def brazier(lean: float, top: float) -> Image.Image:
    art = Canvas(40, 68)
    shadow(art, 28, 14)
    art.solid(art.box(0, 16, 6, 26, 2), WOOD)
    art.fill(art.blob((lean, top), (lean, top), (14, -8), (7, 4), (-7, 4), (-14, -8)), ORANGE.base)
    art.fill(art.blob((-lean / 2, top + 11), (-lean / 2, top + 11), (9, -4), (0, 6), (-9, -4)), GOLD.light)
    art.solid(art.polygon((-11, 0), (11, 0), (6, 9), (-6, 9)), STEEL)
    return art.picture()
