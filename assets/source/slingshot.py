"""The pictures and sounds of the slingshot sample: an orchard at dusk, overrun by imps."""

from random import Random

from PIL import Image

from .backdrops import LANDSCAPE, hills, mountains
from .canvas import Canvas, Pictures, gradient, polar
from .logos import logo
from .music import Tune, perform
from .palette import CYAN, GOLD, INK, ORANGE, RED, STEEL, VIOLET, WOOD, Ramp
from .sounds import sweep, thud
from .synth import BELL, SAW, SINE, TRIANGLE, Wave, mix, noise, normalized, shaped, tone

BARK = Ramp("#b9805a", "#84513f", "#55323a")
LEAVES = Ramp("#8fcf62", "#3f9457", "#25624f")
STONE = Ramp("#d5d3e4", "#9b98b5", "#66628a")

JIG = Tune(
    beats_per_minute=108,
    lead=BELL,
    chords="Em Em C D  Em G Am Bm  C G Am Em  C D Em Em",
    melody="""
        e5 . g5 . b5 - g5 e5   f#5 g5 e5 - b4 - . .   c5 . e5 . g5 - e5 c5   d5 - f#5 - a5 - . .
        e5 . g5 . b5 - a5 g5   d5 - g5 - b5 - . .     a5 . e5 . c5 - e5 a5   f#5 - d5 - b4 - . .
        g5 - - e5 c5 . e5 .    g5 - - d5 b4 . d5 .    e5 . a5 . c6 b5 a5 .   b5 - g5 - e5 - . .
        e5 g5 c6 . g5 . e5 .   f#5 a5 d6 . a5 . f#5 . g5 - f#5 - e5 - b4 .   e5 - - - . . . .
    """,
    bass="0 . 2 . 0 . 2 .",
    arpeggio=". 1 . 2 . 1 . 3",
    drums="k . h . s . h h",
    swing=0.3,
)


def pictures() -> Pictures:
    return {
        "dusk": dusk(),
        "ground": ground(),
        "tree": tree(),
        "fork": fork(),
        "pumpkin": pumpkin(),
        "imp": imp(),
        "balloon": balloon(),
        "weight": weight(),
        "pillar": pillar(),
        "trestle": trestle(),
        "wood": wood(100),
        "plank": wood(46),
        "stone": stone(),
        "glass": glass(),
        "logo": logo("SLINGSHOT", GOLD, ORANGE),
    }


def effects() -> dict[str, Wave]:
    splinters = ((index * 0.03, shaped(noise(0.08 + index / 99, 700, 4200), 0.02)) for index in range(4))
    shards = ((i * 0.03, shaped(tone(SINE, pitch, 0.25), 0.06)) for i, pitch in enumerate((3100, 2300, 4200)))
    waves_and_peaks = {
        "stretch": (sweep(SAW, 70, 150, 0.25), 0.2),
        "twang": (mix((0, sweep(TRIANGLE, 330, 120, 0.25)), (0, shaped(noise(0.3, 600, 2500), 0.1))), 0.5),
        "knock": (thud(300, 0.09, noise(0.06, 300, 1500)), 0.4),
        "wood": (mix((0, thud(200, 0.15, noise(0.2, 200, 1800))), *splinters), 0.5),
        "stone": (thud(110, 0.35, noise(0.45, 80, 1200)), 0.6),
        "glass": (mix((0, shaped(noise(0.15, 3000, 9000), 0.03)), *shards), 0.35),
        "snap": (mix((0, shaped(noise(0.06, 1200, 7000), 0.012)), (0, sweep(TRIANGLE, 900, 200, 0.12))), 0.5),
        "poof": (mix((0, shaped(noise(0.25, 300, 1400), 0.07)), (0, sweep(TRIANGLE, 500, 1400, 0.2))), 0.5),
    }
    return {name: normalized(wave, peak) for name, (wave, peak) in waves_and_peaks.items()}


def tunes() -> dict[str, Wave]:
    return {"jig": perform(JIG)}


def dusk() -> Image.Image:
    sky, sun = gradient(LANDSCAPE, "#4a4f9e", "#ffe0a0", "#f2a08f"), Canvas(360, 360)
    sun.glow(sun.circle(0, 0, 80), "#ffe9b0", 30, opacity=0.7)
    sun.fill(sun.circle(0, 0, 46), "#fffbe0", "#ffe29a")
    sky.alpha_composite(sun.picture(), (130, 80))
    sky.alpha_composite(mountains("#a47bb0", "#e9a9a4", snow="#f6cbc6", shade="#5d4a9a"), (0, 70))
    sky.alpha_composite(hills(("#a8789f", "#7b5f94"), "#5f5085", pines=False), (0, 20))
    return sky.convert("RGB")


def ground() -> Image.Image:
    """Its top 10 pixels are grass that stands above the surface."""
    art, luck = Canvas(960, 70), Random(4)
    art.fill(art.box(0, 5, 960, 60), "#7d4f43", "#4a2f3c")
    for x in range(-470, 480, 31):
        pebble = (x + luck.uniform(-9, 9), luck.uniform(2, 30), luck.uniform(3, 8), luck.uniform(2, 4))
        art.fill(art.ellipse(*pebble), "#9a6a58", "#6b4444")
    turf = art.box(0, -19, 960, 12) | art.union(art.circle(x, -15, 9) for x in range(-480, 481, 15))
    blades = [(luck.uniform(-480, 480), luck.uniform(4, 9)) for _ in range(70)]
    turf |= art.union(art.polygon((x - 3, -24), (x + 1, -25 - tall), (x + 3, -24)) for x, tall in blades)
    art.fill(turf.moved(0, 4) & art.box(0, 5, 960, 50), INK, opacity=0.3)
    art.fill(turf, "#b4e070", "#3f9457")
    return art.picture()


def tree() -> Image.Image:
    """Its bough is 160 pixels above its middle."""
    art, luck = Canvas(480, 500), Random(2)
    trunk = art.polygon((165, 250), (188, 200), (192, -250), (240, -250), (240, 250))
    bough = art.polygon((200, -110), (130, -148), (-200, -155), (-225, -166), (130, -174), (200, -165))
    art.solid((trunk | bough | art.line((-40, -168), (-90, -205), width=9)).rounded(3), BARK, bevel=5)
    grooves = [(luck.uniform(200, 234), y) for y in range(-110, 220, 36)]
    art.fill(art.union(art.line((x, y), (x + 1, y + 30), width=2) for x, y in grooves), BARK.dark)
    for x, y, size in ((-205, -186, 19), (-95, -218, 30), (40, -240, 44), (130, -226, 50), (215, -205, 56)):
        lobes = (polar(size * 0.75, angle) for angle in range(10, 360, 45))
        crown = art.union(art.circle(x + dx * 1.3, y + dy * 0.7, size / 2) for dx, dy in lobes)
        art.solid(crown | art.circle(x, y, size * 0.7), LEAVES, bevel=6)
        art.solid(art.circle(x - size / 3, y + size / 3, 5), RED, 1, 1)
    return art.picture()


def fork() -> Image.Image:
    art = Canvas(80, 130)
    arms = art.line((0, 0), (17, -20), (22, -52), width=10).paired()
    art.solid((arms | art.line((0, 0), (0, 60), width=14)).rounded(1.5), WOOD, bevel=3)
    art.solid(art.box(21, -44, 13, 8, 2).paired(), BARK, 1, 1)
    for y in (14, 20, 26):
        art.solid(art.box(0, y, 16, 5, 2), RED, 1, 1)
    return art.picture(scale=2)


def pumpkin() -> Image.Image:
    art = Canvas(40, 40)
    art.solid(art.line((0, -11), (2, -16), width=4), LEAVES, 1.2, 1)
    art.solid(art.ellipse(0, 0, 15, 13.5), ORANGE, bevel=3)
    for width in (10, 4):
        art.fill(art.ellipse(0, 0, width + 0.6, 13.3) - art.ellipse(0, 0, width - 0.6, 13.6), ORANGE.dark)
    art.fill(art.ellipse(-7, -6, 2, 3), "white", opacity=0.6)
    return art.picture(scale=2)


def imp() -> Image.Image:
    art = Canvas(48, 48)
    art.solid(art.polygon((5, -12), (14, -22), (14, -7)).paired(), GOLD, 1.2, 1)
    art.solid(art.circle(0, 0, 15) | art.polygon((12, -5), (21, -5), (13, 5)).paired(), VIOLET, bevel=3)
    art.solid(art.circle(5.5, -3, 4.4).paired(), Ramp("white", "white", "#dfe3f5"), 0.8, 1)
    art.fill(art.circle(-7, -2.5, 2) | art.circle(4, -2.5, 2), INK)
    art.fill(art.line((2, -6), (10, -9.5), width=2).paired(), INK)
    art.fill(art.ellipse(0, 5, 8, 6) & art.box(0, 9, 20, 8), INK)
    art.fill(art.polygon((2, 5), (4, 9), (6, 5)).paired(), "white")
    return art.picture(scale=2)


def balloon() -> Image.Image:
    art = Canvas(52, 64)
    art.solid(art.ellipse(0, 0, 21, 24) | art.polygon((0, 20), (4, 29), (-4, 29)), RED, bevel=4)
    art.fill(art.ellipse(-8, -10, 4, 6), "white", opacity=0.7)
    return art.picture(scale=2)


def weight() -> Image.Image:
    art = Canvas(64, 64)
    art.solid(art.star(0, 0, 30, 20, tips=10), STEEL._replace(base=STEEL.light), 1.2, 1)
    art.solid(art.circle(0, 0, 23), STEEL, bevel=5)
    art.fill(art.ellipse(-8, -9, 5, 4), "white", opacity=0.5)
    return art.picture(scale=2)


def pillar() -> Image.Image:
    art = Canvas(64, 184)
    art.fill(art.box(0, 0, 62, 182, 3), INK)
    for row, y in enumerate(range(-80, 90, 20)):
        for x in range(-30 + row % 2 * 15, 50, 30):
            art.solid(art.box(x, y, 28.5, 18.5, 2) & art.box(0, 0, 59, 180), STEEL, outline=0)
    art.solid(art.box(0, -85, 60, 10, 3), LEAVES, 1, 2)
    return art.picture()


def trestle() -> Image.Image:
    art = Canvas(64, 64)
    art.solid(art.polygon((0, -30), (26, 30), (-26, 30)).rounded(1.5), STEEL, bevel=3)
    art.solid(art.circle(0, 12, 6), GOLD, 1, 1)
    return art.picture(scale=2)


def bar(length: int, material: Ramp) -> Canvas:
    art = Canvas(length, 16)
    art.solid(art.box(0, 0, length - 2.4, 13.6, 2), material, outline=1.2)
    return art


def wood(length: int) -> Image.Image:
    art, end = bar(length, WOOD), length / 2 - 7
    grain = art.line((6 - end, -2), (end / 4, -2), width=0.8) | art.line((0, 2), (end - 6, 2), width=0.8)
    art.fill(grain | art.circle(end, 0, 1.5).paired(), WOOD.dark)
    return art.picture(scale=2)


def stone() -> Image.Image:
    art = bar(100, STONE)
    cracks = (art.line((x, -6), (x + 3, 0), (x - 1, 6), width=1) for x in (-26, 1, 24))
    art.fill(art.union(cracks), STONE.dark)
    return art.picture(scale=2)


def glass() -> Image.Image:
    art = bar(100, CYAN._replace(base="#a5ecf7"))
    art.fill(art.union(art.line((x, 4), (x + 7, -4), width=2) for x in (-32, -25, 18)), "white")
    return art.picture(scale=2)
