"""The pictures and sounds of the hill_climb sample: a fox's buggy, and three lands to drive it through."""

import numpy as np
from PIL import Image

from .backdrops import LANDSCAPE, landscapes, mountains, starfield
from .canvas import Canvas, Pictures, gradient, polar
from .logos import logo
from .music import Tune, perform
from .palette import BLUE, CYAN, FROST, GOLD, GREEN, INK, MEADOW, NIGHT, ORANGE, RED, STEEL, WHITE, WOOD
from .sounds import run, sweep, thud
from .synth import BELL, SAW, SINE, Wave, clock, mix, noise, normalized

RALLY = Tune(
    beats_per_minute=144,
    lead=SAW,
    chords="C C F G  C Am F G  F G Em Am  Dm G C C",
    melody="""
        g4 . c5 . e5 - d5 c5   e5 g5 - e5 c5 - . .   a4 . c5 . f5 - e5 c5   d5 - - b4 g4 - . .
        g4 . c5 . e5 - g5 e5   a5 - e5 . c5 - e5 .   f5 . a5 . f5 e5 c5 .   d5 - g5 - - - . .
        a5 - - g5 f5 . c5 .    b4 . d5 . g5 - f5 .   e5 - - d5 b4 . g4 .    a4 . c5 . e5 - . .
        f5 . e5 . d5 . a4 .    b4 . d5 . g5 . b5 .   c6 - g5 . e5 . g5 .    c5 - - - . . . .
    """,
    bass="0 . 2 . 0 . 2 3",
    arpeggio=". 2 . 2 . 1 . 3",
    drums="k h s h k h s k",
)


def pictures() -> Pictures:
    lands = landscapes()
    lands["sky_meadow"].alpha_composite(lands["clouds"])
    lands["hills_far_moon"] = mountains("#55588a", "#23244a", snow="#7d81b3", shade="#0c0c26")
    lands["hills_near_moon"] = Image.new("RGBA", LANDSCAPE)
    lands["hills_near_moon"].alpha_composite(mountains("#6e70a0", "#33345e", "#6e70a0", "#16163a"), (0, 150))
    kept = [f"{part}_{land}" for part in ("hills_far", "hills_near") for land in ("meadow", "frost", "moon")]
    return {name: lands[name] for name in (*kept, "sky_meadow", "sky_frost")} | {
        "sky_moon": space(),
        "plant_meadow": apple_tree(),
        "plant_frost": pine(),
        "plant_moon": crystals(),
        "buggy": buggy(),
        "wheel": wheel(),
        "plank": plank(),
        "post": post(),
        "fuel": fuel(),
        "finish": finish(),
        "logo": logo("HILL CLIMB", GOLD, RED),
    }


def effects() -> dict[str, Wave]:
    gulps = ((index * 0.08, sweep(SINE, 200 + 60 * index, 500 + 90 * index, 0.08)) for index in range(4))
    waves_and_peaks = {
        "engine": (engine(), 0.35),
        "bump": (thud(120, 0.14, noise(0.12, 80, 700)), 0.5),
        "refuel": (mix(*gulps, (0.3, run(BELL, "c6 g6", 0.06, 0.25) * 0.6)), 0.45),
    }
    return {name: normalized(wave, peak) for name, (wave, peak) in waves_and_peaks.items()}


def tunes() -> dict[str, Wave]:
    return {"rally": perform(RALLY)}


def engine() -> Wave:
    """Every part fits half a second a whole number of times, so it loops without a click."""
    time = clock(0.5)
    buzz = sum(np.sin(2 * np.pi * 72 * harmonic * time) / harmonic for harmonic in range(1, 12))
    firing: Wave = (buzz + noise(0.5, 150, 1400) * 0.6) * (0.3 + np.sin(np.pi * 24 * time) ** 4)
    return firing


def space() -> Image.Image:
    sky, art = gradient(LANDSCAPE, "#07071c", "#2a2458"), Canvas(170, 170)
    sky.alpha_composite(starfield(LANDSCAPE, 220, 1.6, 5))
    globe = art.circle(0, 0, 48)
    art.glow(globe.grown(5), BLUE.base, 10, opacity=0.7)
    art.fill(globe, BLUE.light, BLUE.base)
    west = art.blob((-40, -35), (0, -40), (-6, -8), (-22, 0), (-8, 34), (-36, 16))
    art.fill(globe & (west | art.blob((14, -22), (52, -26), (44, 30), (20, 18))), GREEN.base, GREEN.dark)
    art.fill(globe - art.circle(-16, -10, 50), INK, opacity=0.55)
    sky.alpha_composite(art.picture(), (620, 40))
    return sky


def buggy() -> Image.Image:
    art = Canvas(132, 124)
    art.solid(art.line((-44, -8), (-34, -50), (-22, -50), width=4), STEEL, 1.2, 1)
    art.solid(art.line((-52, 2), (-62, -2), width=5), STEEL, 1.2, 1)
    art.solid(art.box(-7, -14, 20, 24, 7), BLUE)
    art.solid(
        art.polygon((-17, -38), (-16, -56), (-5, -44)) | art.polygon((-7, -43), (1, -56), (4, -39)), ORANGE
    )
    head = art.circle(-6, -34, 12.5) | art.polygon((0, -41), (17, -31), (0, -23))
    art.solid(head, ORANGE)
    art.fill(head & art.ellipse(3, -24, 17, 7), "white")
    art.solid(art.box(-7, -37, 23, 3), NIGHT, 0, 0.5)
    art.solid(art.circle(1, -37, 4), CYAN, 1.2, 1)
    art.fill(art.circle(16, -31, 2.4), INK)
    art.solid(art.line((-4, -17), (12, -15), width=5), BLUE, 1.2, 1)
    art.solid(art.polygon((19, -8), (17, -28), (21, -28), (32, -8)), CYAN, 1.2, 1)
    hull = art.polygon(
        (-54, -14), (-26, -14), (-18, -6), (10, -6), (16, -12), (50, -8), (58, 0), (56, 12), (-54, 12)
    )
    art.solid(hull.rounded(2), RED, bevel=3)
    art.fill(hull & art.box(0, 2, 106, 4), "white", opacity=0.9)
    art.solid(art.circle(-2, 3, 7), WHITE, 1, 1)
    art.fill(art.star(-2, 3, 5.5, 2.4), RED.dark)
    art.lamp(art.ellipse(54, -3, 3, 4), GOLD)
    return art.picture(scale=2)


def wheel() -> Image.Image:
    art = Canvas(48, 48)
    knobs = art.union(art.circle(*polar(17, angle), 3.2) for angle in range(0, 360, 30))
    art.solid(art.circle(0, 0, 18) | knobs, NIGHT)
    art.solid(art.circle(0, 0, 10.5), GOLD, 1.2)
    art.fill(art.union(art.circle(*polar(6.2, angle), 2) for angle in range(0, 360, 72)), INK)
    art.solid(art.circle(0, 0, 2.5), WHITE, 0.6, 0.5)
    return art.picture(scale=2)


def plank() -> Image.Image:
    art = Canvas(32, 14)
    art.solid(art.box(0, 0, 27, 10, 2), WOOD, 1.2)
    art.fill(art.circle(9, 0, 1.4).paired(), WOOD.dark)
    return art.picture(scale=2)


def post() -> Image.Image:
    art = Canvas(20, 76)
    art.solid(art.box(0, 0, 12, 70, 4), WOOD)
    art.solid(art.box(0, -25, 15, 5, 2), WHITE, 1, 1)
    return art.picture()


def fuel() -> Image.Image:
    art = Canvas(64, 68)
    art.glow(art.box(0, 0, 42, 46, 10), "white", 4, opacity=0.7)
    art.solid(art.line((8, -14), (13, -21), width=6), GOLD, 1.2, 1)
    art.solid(art.box(0, 3, 30, 34, 4) | (art.box(-5, -15, 18, 12, 3) - art.box(-5, -15, 11, 5)), RED)
    art.fill(art.circle(0, 7, 6) | art.polygon((-5, 4), (0, -7), (5, 4)), "white")
    return art.picture()


def finish() -> Image.Image:
    art = Canvas(170, 190)
    art.solid(art.box(0, 0, 7, 180, 3), WHITE)
    art.solid(art.box(41, -58, 72, 48), WHITE, bevel=0)
    squares = ((x, y) for x in range(6) for y in range(4) if (x + y) % 2)
    art.fill(art.union(art.box(11 + 12 * x, -76 + 12 * y, 12, 12) for x, y in squares), INK)
    art.solid(art.circle(0, -87, 6), GOLD)
    return art.picture()


def apple_tree() -> Image.Image:
    art = Canvas(120, 150)
    art.solid(art.polygon((-10, 73), (-5, 0), (5, 0), (10, 73)), MEADOW.soil)
    lobes = art.union(art.circle(*polar(30, angle), 22) for angle in range(0, 360, 45))
    art.solid((lobes | art.circle(0, 0, 30)).moved(0, -18), MEADOW.leaves, bevel=7)
    art.solid(art.union(art.circle(*at, 4.5) for at in ((-26, -8), (6, -42), (24, -4), (-4, 8))), RED, 1, 1)
    return art.picture()


def pine() -> Image.Image:
    art = Canvas(120, 150)
    art.solid(art.box(0, 55, 12, 38), MEADOW.soil)
    for base, reach in ((46, 44), (14, 35), (-18, 25)):
        tier = art.polygon((-reach, base), (0, base - 54), (reach, base)).rounded(2)
        art.solid(tier, FROST.leaves._replace(light=FROST.leaves.base), bevel=4)
        art.fill(tier - tier.moved(0, 11), "white")
    return art.picture()


def crystals() -> Image.Image:
    art = Canvas(120, 150)
    for foot, x, y in ((-10, -32, 22), (12, 34, 30), (0, 4, -8)):
        shard = art.polygon((foot - 8, 74), (x - 10, y + 14), (x, y), (x + 10, y + 14), (foot + 8, 74))
        art.glow(shard, CYAN.base, 6, opacity=0.6)
        art.solid(shard, CYAN, bevel=6)
    return art.picture()
