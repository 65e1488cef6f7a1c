"""The pictures and sounds of the tanks sample, all seen from above."""

from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from .canvas import Canvas, Pictures, polar
from .logos import logo
from .music import Tune, perform
from .palette import BLUE, GOLD, GREEN, INK, NIGHT, ORANGE, RED, STEEL, VIOLET, WHITE, WOOD, Ramp
from .sounds import run, sweep, thud
from .synth import BELL, SAW, SINE, SQUARE, Wave, clock, mix, noise, normalized, shaped, tone

CELL = 40
SAND = Ramp("#ecd7a4", "#dfc48c", "#c9a972")
CLAY = Ramp("#f0a078", "#c9603f", "#8f3a34")
LEAVES = Ramp("#9be36d", "#47a858", "#237650")
MORTAR = "#5a3034"
SHADOW = "#4a2c20"

MARCH = Tune(
    beats_per_minute=124,
    lead=SQUARE,
    chords="Dm Dm Bb C  Dm Dm Gm Am  Bb F Gm Dm  Bb C Am Am",
    melody="""
        d4 . d4 f4 a4 - - .    d5 - c5 a4 f4 - a4 .   bb4 - - a4 f4 - d4 .   e4 - g4 - c5 - . .
        d4 . d4 f4 a4 - - .    d5 - e5 f5 e5 - d5 .   d5 - bb4 - g4 - bb4 .  a4 - - - e4 - . .
        f5 - - d5 bb4 - d5 .   c5 - - a4 f4 - a4 .    g4 . bb4 d5 g5 - f5 .  f5 e5 d5 - a4 - . .
        bb4 . d5 . f5 - d5 .   c5 . e5 . g5 - e5 .    a5 - e5 - c5 - e5 .    a4 - - - . . . .
    """,
    bass="0 . 2 . 0 0 2 .",
    arpeggio=". 2 . 1 . 2 3 2",
    drums="k h s s k h s h",
)


def pictures() -> Pictures:
    return {
        **{f"tank_{number}": tank(paint) for number, paint in enumerate((BLUE, RED, GREEN, VIOLET), start=1)},
        "wreck": wreck(),
        "shell": shell(),
        "bricks": bricks().picture(),
        "bricks_cracked": cracked_bricks(),
        "rubble": rubble(),
        "steel": steel(),
        "bush": bush(),
        "ammo": ammo(),
        "sand": sand(),
        "logo": logo("TANKS", GOLD, ORANGE),
    }


def effects() -> dict[str, Wave]:
    falling = (thud(260 - 30 * index, 0.08, noise(0.1 + index / 99, 300, 2600)) for index in range(4))
    boom, debris = thud(90, 0.8, noise(1.1, 35, 600)), thud(70, 0.5, noise(0.6, 200, 1800))
    click = shaped(noise(0.04, 1500, 6000), 0.01)
    waves_and_peaks = {
        "cannon": (mix((0, thud(190, 0.22, noise(0.25, 150, 2200))), (0, sweep(SAW, 500, 80, 0.08))), 0.5),
        "crumble": (mix(*((index * 0.045, brick) for index, brick in enumerate(falling))), 0.4),
        "clang": (mix(*((0, shaped(tone(SINE, pitch, 0.25), 0.05)) for pitch in (830, 1290, 2170))), 0.3),
        "blast": (mix((0, boom), (0.12, debris)), 0.8),
        "reload": (mix((0, click), (0.08, run(BELL, "d5 a5 d6", 0.06, 0.3))), 0.45),
        "engine": (engine(), 0.3),
    }
    return {name: normalized(wave, peak) for name, (wave, peak) in waves_and_peaks.items()}


def tunes() -> dict[str, Wave]:
    return {"march": perform(MARCH)}


def engine() -> Wave:
    """Every part fits half a second a whole number of times, so it loops without a click."""
    time = clock(0.5)
    drone = sum(np.sin(2 * np.pi * 56 * harmonic * time) / harmonic for harmonic in range(1, 7))
    chugging: Wave = (drone + noise(0.5, 80, 700)) * (0.2 + np.sin(np.pi * 14 * time) ** 2)
    return chugging


def tank(paint: Ramp) -> Image.Image:
    art = Canvas(52, 60)
    art.glow(art.box(0, 2, 38, 40, 6), SHADOW, 2.5, opacity=0.6)
    art.solid(art.box(13, 1, 9, 38, 3).paired(), NIGHT, bevel=1)
    art.fill(art.union(art.box(13, y, 8, 1.5) for y in range(-14, 18, 5)).paired(), STEEL.base)
    art.solid(art.box(0, 1, 22, 32, 4), paint)
    art.fill(art.union(art.box(x, 14, 2, 3) for x in (-6, -2, 2, 6)), paint.dark)
    art.fill(art.circle(7, -12, 1.6).paired(), GOLD.light)
    art.solid(art.box(0, -14, 4, 22) | art.box(0, -24, 7, 5, 1), STEEL._replace(base=STEEL.light), 1.2, 1)
    art.solid(art.circle(0, 2, 8.5), paint._replace(base=paint.light, light="white", dark=paint.base), 1.3)
    art.solid(art.circle(0, 3, 3.2), paint, outline=0.8, bevel=1)
    return art.picture(scale=2)  # the winner is shown large


def wreck() -> Image.Image:
    art = Canvas(96, 96)
    art.glow(art.star(0, 0, 42, 22, tips=9), "#2a1c20", 3, opacity=0.6)
    art.solid(art.line((-14, -13), (-12, 14), width=7) | art.line((17, -4), (12, 17), width=7), NIGHT, 1, 1)
    art.solid(art.polygon((-8, -11), (2, -6), (9, -12), (8, 13), (-7, 11)), NIGHT, 1, 1)
    art.lamp(art.circle(1, 3, 2.5), ORANGE)
    return art.picture()


def shell() -> Image.Image:
    art = Canvas(20, 26)
    art.glow(art.ellipse(0, 0, 6, 9), ORANGE.base, 2)
    art.solid(art.ellipse(0, 0, 3.2, 6.5), GOLD, outline=1.2, bevel=1)
    return art.picture()


def block() -> Canvas:
    """Room round a cell, with the shadow that a wall throws down and to the right."""
    art = Canvas(CELL + 16, CELL + 16)
    art.fill(
        art.polygon((-20, -20), (20, -20), (25, -13), (25, 27), (-15, 27), (-20, 20)), SHADOW, opacity=0.22
    )
    return art


def bricks() -> Canvas:
    art = block()
    cell = art.box(0, 0, CELL, CELL)
    art.fill(cell, MORTAR)
    for row, y in enumerate(range(-15, 20, 10)):
        for x in range(-20 + row % 2 * 10, 30, 20):
            shade = CLAY._replace(base=(CLAY.base, "#d46f48", "#bd5539")[(row + x // 10) % 3])
            art.solid(art.box(x, y, 18.5, 8.5, 1) & cell, shade, outline=0, bevel=1.5)
    return art


def cracked_bricks() -> Image.Image:
    art = bricks()
    hole = art.polygon((-9, -6), (-2, -11), (4, -6), (11, -5), (8, 3), (9, 9), (0, 7), (-7, 10), (-6, 2))
    for bend, end in (
        ((-13, -9), (-15, -18)),
        ((14, -11), (18, -10)),
        ((11, 13), (9, 18)),
        ((-13, 8), (-18, 13)),
    ):
        hole |= art.line((0, 0), bend, end, width=2)
    art.fill(hole.moved(0.6, 1.2), CLAY.light)
    art.fill(hole, "#351c26", MORTAR)
    return art.picture()


def rubble() -> Image.Image:
    art, luck = Canvas(48, 48), Random(3)
    art.glow(art.circle(0, 0, 16), CLAY.dark, 4, opacity=0.25)
    for index in range(9):
        x, y = polar(luck.uniform(4, 18), index * 137)
        dx, dy = polar(luck.uniform(1.5, 3.5), luck.uniform(0, 180))
        art.solid(
            art.polygon((x - dx, y - dy), (x + dy, y - dx), (x + dx, y + dy), (x - dy, y + dx)), CLAY, 0, 1
        )
    return art.picture()


def steel() -> Image.Image:
    art = block()
    art.fill(art.box(0, 0, CELL, CELL), INK)
    art.solid(art.box(0, 0, 38.5, 38.5, 2), STEEL, outline=0, bevel=3)
    art.solid(art.box(0, 0, 19, 19, 3), Ramp(STEEL.dark, "#5d6690", STEEL.light), outline=0, bevel=1.5)
    art.solid((art.circle(13.5, -13.5, 1.8) | art.circle(13.5, 13.5, 1.8)).paired(), WHITE, 0, 1)
    return art.picture()


def bush() -> Image.Image:
    art = Canvas(68, 68)
    art.glow(art.circle(3, 4, 24), SHADOW, 2.5, opacity=0.45)
    clumps = [art.circle(*polar(15, index * 360 / 7), 10) for index in range(7)]
    art.fill(art.union(clumps).grown(1.3), "#17483c")
    for clump in (*clumps, art.circle(-1, -1, 12)):
        art.solid(clump, LEAVES, outline=0, bevel=3)
    art.fill(art.union(art.circle(*polar(7 + i * 2, i * 137), 1.3) for i in range(7)), LEAVES.light)
    return art.picture()


def ammo() -> Image.Image:
    art = Canvas(52, 52)
    art.glow(art.box(0, 0, 38, 38, 8), "white", 3, opacity=0.9)
    art.solid(art.box(0, 0, 28, 28, 3), WOOD)
    art.fill(art.box(0, 0, 22, 22, 2), NIGHT.base)
    for x in (-7, 0, 7):
        art.solid(art.ellipse(x, -2, 2.5, 6.5) | art.box(x, 3, 5, 10), GOLD, outline=0, bevel=1)
    return art.picture()


def sand(side: int = 320) -> Image.Image:
    """It tiles both ways: each mark is drawn nine times, and the middle is kept."""
    luck, image = Random(7), Image.new("RGB", (3 * side, 3 * side), SAND.base)

    def scatter(count: int, colors: tuple[str, ...], least: float, most: float) -> None:
        draw = ImageDraw.Draw(image)
        for _ in range(count):
            x, y, size = luck.uniform(0, side), luck.uniform(0, side), luck.uniform(least, most)
            color = luck.choice(colors)
            for left, top in ((x + i * side, y + j * side) for i in range(3) for j in range(3)):
                draw.ellipse((left, top, left + size * 1.5, top + size), fill=color)

    scatter(40, ("#e6cd98", "#d8ba81"), 20, 60)
    image = image.filter(ImageFilter.GaussianBlur(9))
    scatter(240, (SAND.light, SAND.dark), 1, 2.5)
    scatter(14, ("#b99a6c", "#b3b072"), 2.5, 4.5)
    return image.filter(ImageFilter.GaussianBlur(0.6)).crop((side, side, 2 * side, 2 * side))
