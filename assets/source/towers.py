"""The floating island, towers, creeps and sounds of the towers sample. A cell is a diamond, 80 by 40."""

import random

from PIL.Image import Image

from . import logos, quest_land
from .canvas import Canvas, Pictures, Shape, gradient, sheet
from .music import Tune, perform
from .palette import BLUE, CYAN, GOLD, GREEN, INK, NIGHT, ORANGE, PINK, RED, STEEL, VIOLET, WHITE, WOOD, Ramp
from .quest_land import STONE, shadow
from .sounds import run, sweep, thud
from .synth import BELL, SAW, SQUARE, TRIANGLE, Wave, noise, normalized

MARBLE = Ramp("#ffffff", "#d9d6e8", "#9a96bd")

MARCH = Tune(
    beats_per_minute=112,
    lead=SAW,
    chords="Dm Dm C Dm  F C Bb Am  Dm F C Gm  Bb C Dm Dm",
    melody="""
        d4 . d4 f4 a4 - - .   d5 - c5 a4 f4 - a4 .   g4 . g4 c5 e5 - c5 g4   a4 - - - d4 - . .
        f4 . a4 c5 f5 - - e5  e5 - c5 - g4 - c5 .    d5 - bb4 - f4 - bb4 d5  c5 - - - a4 - . .
        d5 . d5 e5 f5 - d5 .  c5 . c5 d5 f5 - c5 .   e5 - g5 - e5 - c5 .     d5 - - - bb4 - g4 .
        f4 - bb4 - d5 - f5 .  e5 - c5 - g4 - e5 .    d5 - a4 - f4 - a4 .     d4 - - - - - . .
    """,
    bass="0 . 2 . 0 0 2 .",
    arpeggio=". 2 . 3 . 2 1 2",
    drums="k . s s k . s h",
)


def pictures() -> Pictures:
    ground = [block("#86d160", 1), block("#7ac758", 2), block("#d8c9a8", 3), pond()]
    creeps = {"grub": (ORANGE, 11), "runner": (PINK, 8), "brute": (VIOLET, 16)}
    return {
        "logo": logos.logo("REDOUBT", WHITE, BLUE),
        "sky": gradient((8, 600), "#3d6fd0", "#ffd9c2", "#8fc6f5"),
        "clouds": clouds(),
        "ground": sheet(ground),
        "scenery": sheet([scenery(quest_land.pine(), 0.62), scenery(quest_land.oak(), 0.62), boulder()]),
        "portal": portal(),
        "keep": keep(),
        "wall": wall(),
        "bow": tower(WOOD, RED),
        "frost": tower(MARBLE, CYAN),
        "cannon": tower(STEEL, GOLD),
        "bow_gun": bow(),
        "frost_gun": shard(),
        "cannon_gun": barrel(),
    } | {name: sheet([creep(*look, step) for step in (0, 1, 0, -1)]) for name, look in creeps.items()}


def effects() -> dict[str, Wave]:
    return {
        "build": normalized(thud(190, 0.16, noise(0.14, 200, 1800)), 0.5),
        "refuse": normalized(run(SQUARE, "e3 c3", 0.08, 0.16), 0.3),
        "horn": normalized(run(SAW, "d3 a3 d4", 0.18, 0.9), 0.5),
        "arrow": normalized(sweep(TRIANGLE, 900, 300, 0.07), 0.18),
        "ice": normalized(run(BELL, "b6 e7", 0.03, 0.14), 0.16),
        "bomb": normalized(thud(100, 0.25, noise(0.3, 60, 700)), 0.4),
    }


def tunes() -> dict[str, Wave]:
    return {"march": perform(MARCH)}


def diamond(art: Canvas, y: float, reach: float) -> Shape:
    return art.polygon((-reach, y), (0, y - reach / 2), (reach, y), (0, y + reach / 2))


def face(art: Canvas, side: int, y: float, reach: float, height: float) -> Shape:
    """The left or right side of a block whose top is the diamond at `y`."""
    front = y + reach / 2
    return art.polygon((side * reach, y), (0, front), (0, front + height), (side * reach, y + height))


def block(top: str, seed: int) -> Image:
    art, chance = Canvas(80, 80), random.Random(seed)
    for side, soil, turf in ((-1, ("#b57b52", "#7d4f45"), "#5aa84e"), (1, ("#8c5a46", "#583a44"), "#41894b")):
        art.fill(face(art, side, -20, 40.5, 39), *soil)
        art.fill(face(art, side, -20, 40.5, 7), turf)
        for across in (10, 28):
            pebble = art.ellipse(side * across, 20 - across / 2 + chance.uniform(-5, 9), 4, 2.5)
            art.fill(pebble, INK, opacity=0.18)
    art.fill(diamond(art, -20, 41), top)
    for _ in range(4):
        x, y = chance.uniform(-18, 18), chance.uniform(-28, -12)
        art.fill(art.line((x - 2, y - 2), (x, y + 1), (x + 2, y - 2), width=1.2), INK, opacity=0.12)
    return art.picture()


def pond() -> Image:
    art = Canvas(80, 80)
    art.fill(diamond(art, -20, 41), "#58b7ec")
    art.fill(art.line((-14, -22), (-2, -22), width=1.6) | art.line((4, -16), (14, -16), width=1.6), "#c4eeff")
    return art.picture()


def scenery(picture: Image, scale: float) -> Image:
    """Shrunk, to stand in the middle of the cell at the bottom of a tile."""
    small = picture.resize((round(picture.width * scale), round(picture.height * scale)))
    tile = Canvas(80, 96).picture()
    tile.paste(small, (40 - small.width // 2, 85 - small.height))
    return tile


def boulder() -> Image:
    art = Canvas(80, 96)
    shadow(art, 32, 27)
    art.solid(
        art.polygon((-22, 32), (-17, 10), (-3, 2), (13, 8), (20, 32), (0, 38)).rounded(2), STONE, bevel=6
    )
    art.solid(art.ellipse(17, 33, 9, 7), STONE, bevel=3)
    return art.picture()


def clouds() -> Image:
    art, chance = Canvas(480, 300), random.Random(4)
    for x, y in ((-160, -95), (130, -110), (-40, -20), (170, 30), (-170, 75), (40, 120)):
        puffs = art.union(
            art.circle(x + dx, y, chance.uniform(16, 24) - abs(dx) / 5) for dx in range(-36, 37, 18)
        )
        art.glow(puffs & art.box(x, y - 15, 140, 42, 6), "white", 0.6, opacity=0.55)
    return art.picture().resize((960, 600))


def portal() -> Image:
    art = Canvas(76, 96)
    shadow(art, 36, 34)
    art.solid((art.ellipse(0, 4, 31, 44) & art.box(0, -10, 80, 100)).rounded(2), NIGHT, bevel=4)
    art.lamp(art.ellipse(0, 8, 20, 34) & art.box(0, -11, 80, 100), VIOLET, 4)
    art.glow(art.ellipse(0, 12, 10, 21), NIGHT.dark, 4)
    art.lamp(art.star(0, -33, 6, 3, 4), PINK, 1.5)
    return art.picture()


def drum(art: Canvas, x: float, top: float, bottom: float, radius: float, stone: Ramp) -> None:
    """An upright cylinder of masonry."""
    body = art.box(x, (top + bottom) / 2, 2 * radius, bottom - top) | art.ellipse(
        x, bottom, radius, radius / 2
    )
    art.solid(body, stone)
    art.fill(body - body.moved(-radius * 0.6, 0), stone.dark, opacity=0.55)
    for y in range(round(top) + 9, round(bottom), 9):
        course = art.ellipse(x, y, radius, radius / 2)
        art.fill(course - course.moved(0, -1), INK, opacity=0.25)
    art.solid(art.ellipse(x, top, radius, radius / 2), stone._replace(base=stone.light), outline=1.2)


def keep() -> Image:
    art = Canvas(104, 140)
    shadow(art, 55, 46)
    for x, top, bottom, radius in ((0, -16, 52, 25), (-31, 22, 56, 13), (31, 22, 56, 13)):
        drum(art, x, top, bottom, radius, MARBLE)
        eaves = art.ellipse(x, top, radius + 4, radius / 2 + 1)
        art.solid(
            eaves
            | art.polygon((x - radius - 4, top - 1), (x, top - radius * 1.6), (x + radius + 4, top - 1)),
            BLUE,
        )
    art.solid(art.box(0, 51, 16, 26, 7), WOOD)
    art.solid(art.box(0, 14, 7, 12, 3), GOLD, outline=1)
    art.solid(art.polygon((0, -68), (17, -63), (1, -59), (0, -52)), RED, outline=1, bevel=1)
    return art.picture()


def wall() -> Image:
    art = Canvas(76, 60)
    left, right, top = face(art, -1, -10, 35, 20), face(art, 1, -10, 35, 20), diamond(art, -10, 35)
    art.fill((left | right | top).grown(1.3), INK)
    art.fill(left, STONE.base)
    art.fill(right, STONE.dark)
    art.fill(top, STONE.light)
    art.fill(diamond(art, -10, 24), STONE.base, opacity=0.45)
    joints = art.line((35, 0), (0, 17.5), width=1) | art.box(12, 7, 1, 10) | art.box(23, 11, 1, 10)
    art.fill(joints.paired(), INK, opacity=0.3)
    return art.picture()


def tower(stone: Ramp, trim: Ramp) -> Image:
    art = Canvas(64, 76)
    shadow(art, 27, 31)
    drum(art, 0, 18, 23, 25, STONE)
    drum(art, 0, -12, 17, 17, stone)
    drum(art, 0, -22, -15, 22, trim)
    art.fill(art.ellipse(0, -22, 16, 7.5), trim.dark, opacity=0.6)
    art.fill(art.box(0, 12, 6, 12, 3), INK)
    return art.picture()


def bow() -> Image:
    art = Canvas(44, 44)
    art.fill(art.line((-15, -3), (0, 7), (15, -3), width=1.2), INK)
    art.solid(art.line((-15, -3), (-8, -9), (8, -9), (15, -3), width=3.5), GREEN, bevel=1)
    art.solid(art.box(0, 0, 5, 24, 2), WOOD, bevel=1)
    art.solid(art.polygon((0, -19), (4, -11), (-4, -11)), WHITE, outline=1, bevel=1)
    return art.picture()


def shard() -> Image:
    art = Canvas(44, 44)
    art.glow(art.circle(0, 0, 13), CYAN.light, 3)
    art.solid(art.star(0, 0, 17, 7, 6), BLUE._replace(base=CYAN.base))
    art.fill(art.circle(0, 0, 4), "white")
    return art.picture()


def barrel() -> Image:
    art = Canvas(44, 44)
    art.solid(art.circle(0, 2, 10) | art.box(0, -7, 12, 20), NIGHT._replace(light=STEEL.light))
    art.solid(art.box(0, -17, 16, 5, 2), STEEL, bevel=1)
    return art.picture()


def creep(hide: Ramp, radius: float, step: int) -> Image:
    art = Canvas(48, 48)
    shadow(art, 18, radius + 2)
    y = 15 - radius - abs(step)
    for side in (-1, 1):
        art.solid(art.ellipse(side * radius / 2, 17 + 1.5 * side * step, 3.5, 2.5), NIGHT, outline=1, bevel=1)
    horn = art.polygon(
        (radius * 0.3, y - radius * 0.7), (radius, y - radius - 4), (radius * 0.9, y - radius * 0.2)
    )
    art.solid(horn.paired(), WHITE, outline=1, bevel=1)
    art.solid(art.circle(0, y, radius), hide, bevel=3)
    art.fill(art.circle(radius * 0.4, y - 1, radius * 0.3).paired(), "white")
    art.fill(
        art.circle(radius * 0.36, y - 0.5, radius * 0.16).paired()
        | art.box(0, y + radius / 2, radius / 2, 1.5),
        INK,
    )
    return art.picture()
