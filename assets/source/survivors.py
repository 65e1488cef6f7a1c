"""The lamplighter, the horde and the graveyard of the survivors game. Those that walk face right."""

import math
import random

from PIL.Image import Image

from .canvas import Canvas, Pictures, Shape, polar, sheet
from .logos import logo
from .music import Tune, perform
from .palette import BLUE, CYAN, GOLD, GREEN, INK, NIGHT, ORANGE, PINK, RED, STEEL, VIOLET, WHITE, WOOD, Ramp
from .sounds import run, sweep, thud
from .synth import BELL, SINE, TRIANGLE, Wave, mix, noise, normalized

ROT = Ramp("#c4e8a0", "#7fb574", "#42785c")
TURF = Ramp("#4d6f66", "#314a4f", "#273a45")
GROUND = 512
STRIDE = [step * math.tau / 4 for step in range(4)]

NIGHT_TUNE = Tune(
    beats_per_minute=148,
    lead=BELL,
    chords="Dm Dm Bb Am  Dm Dm Gm Am  Bb C Dm Dm  Gm Bb Am Am",
    melody="""
        d5 - a4 d5 f5 - e5 d5   a5 - - f5 d5 - . .    bb4 - d5 f5 bb5 - a5 f5  e5 - - c5 a4 - . .
        d5 - a4 d5 f5 - g5 a5   d6 - - a5 f5 - d5 .   g5 - bb5 g5 d5 - g5 f5   e5 - a5 - e5 - . .
        f5 f5 . f5 d5 - bb4 .   g5 g5 . g5 e5 - c5 .  a5 - f5 a5 d6 - c6 a5    f5 - e5 - d5 - . .
        bb5 - a5 g5 d5 - g5 .   f5 - d5 f5 bb5 - . .  a5 - e5 - c5 - e5 -      a4 - c5 - e5 - . .
    """,
    bass="0 0 3 0 0 2 3 2",
    arpeggio="0 1 2 3 2 1 2 1",
    drums="k h s k k h s h",
)


def pictures() -> Pictures:
    return {
        "lamplighter": sheet([lamplighter(turn) for turn in STRIDE]),
        "ghoul": sheet([ghoul(turn) for turn in STRIDE]),
        "wraith": sheet([wraith(turn) for turn in STRIDE]),
        "brute": sheet([brute(turn) for turn in STRIDE]),
        "graveyard": graveyard(),
        "gem": gem(),
        "ember": ember(),
        "sickle": sickle(),
        "logo": logo("TILL DAWN", GOLD, VIOLET),
        **{f"card_{name}": card(name) for name in ("embers", "fury", "sickles", "boots", "bell", "tonic")},
    }


def effects() -> dict[str, Wave]:
    return {
        "ember": normalized(sweep(TRIANGLE, 900, 380, 0.08), 0.2),
        "squish": normalized(thud(240, 0.07, noise(0.06, 400, 2600)), 0.25),
        "gem": normalized(run(SINE, "a6 e7", 0.03, 0.09), 0.2),
        "bell": normalized(mix((0, run(BELL, "d4", 0.1, 1.2)), (0, run(BELL, "f4", 0.1, 0.7) / 2)), 0.45),
    }


def tunes() -> dict[str, Wave]:
    return {"music_night": perform(NIGHT_TUNE)}


def lamplighter(turn: float) -> Image:
    art, step, bob = Canvas(48, 52), 4 * math.cos(turn), -abs(math.sin(turn))
    art.fill(art.ellipse(0, 21, 13, 4), INK, opacity=0.4)
    art.solid(art.ellipse(step, 19, 4, 2.5) | art.ellipse(-step, 19, 4, 2.5), WOOD, 1, 1)
    art.solid(art.blob((-6, -5), (6, -5), (11, 17), (11, 17), (-13, 17), (-13, 17)).moved(0, bob), RED, 1.2)
    art.solid(art.circle(1, bob - 6, 7), Ramp("#ffeedd", "#ffd2a8", "#d99a78"), 1.2, 1)
    art.fill(art.ellipse(1.5, bob - 5, 1, 1.6) | art.ellipse(5.5, bob - 5, 1, 1.6), INK)
    hat = art.ellipse(0, -11, 13, 3.2) | art.polygon((-7, -11), (7, -11), (1, -21), (-7, -24))
    art.solid(hat.moved(0, bob), RED, 1.2, 1.5)
    art.fill(art.line((5, 3 + bob), (15, 0), (15, 5), width=2), INK)
    art.lamp(art.box(15, 9, 7, 9, 2), GOLD, 2.5)
    return art.picture()


def ghoul(turn: float) -> Image:
    art, step, bob = Canvas(24, 28), 2.5 * math.cos(turn), -abs(math.sin(turn))
    art.solid(art.box(step - 1, 10, 3.5, 5, 1) | art.box(-step - 1, 10, 3.5, 5, 1), NIGHT, 1, 1)
    art.solid(art.box(-1, 4 + bob, 10, 9, 3), STEEL, 1, 1)
    art.solid(art.line((1, 3 + bob), (9, 3 + step / 2), width=2.6), ROT, 0.9, 1)
    art.solid(art.circle(0, bob - 5, 6.3), ROT, 1, 1.5)
    art.fill(art.circle(-0.5, bob - 5.5, 1.7) | art.circle(3.7, bob - 5.5, 1.4), INK)
    art.fill(art.box(1.8, bob - 1.7, 3.5, 1.1), INK)
    return art.picture()


def wraith(turn: float) -> Image:
    art, sway = Canvas(24, 28), 1.5 * math.cos(turn)
    hem = [(7 - 2.8 * index + sway - 1, 7 + 4 * (index % 2 == 0)) for index in range(6)]
    body = art.circle(0, -4, 7.2) | art.polygon((-7, -4), (7, -4), *hem)
    art.solid(body.moved(0, math.sin(turn)), VIOLET, 1, 2)
    art.fill(
        (art.ellipse(-0.5, -4, 1.5, 2.3) | art.ellipse(4, -4, 1.3, 2.3)).moved(0, math.sin(turn)), "white"
    )
    return art.picture()


def brute(turn: float) -> Image:
    art, step, bob = Canvas(52, 52), 3 * math.cos(turn), -1.5 * abs(math.sin(turn))
    art.solid(art.box(-7, 19 + step / 2, 9, 8, 3) | art.box(7, 19 - step / 2, 9, 8, 3), NIGHT, 1.2)
    art.solid(art.polygon((6, -12), (14, -12), (17, -23)).paired().moved(0, bob), WHITE, 1.2, 1)
    art.solid(art.box(0, bob, 32, 33, 13), ORANGE, 1.4, 3)
    art.solid(art.circle(-18, 8 + step, 5.5) | art.circle(18, 8 - step, 5.5), ORANGE, 1.2)
    art.fill(art.polygon((2, -3), (10, -8), (9, -1)).paired().moved(2, bob), INK)
    art.fill(art.box(2, 6 + bob, 16, 6, 3), INK)
    art.fill(art.polygon((3, 9), (7, 9), (5.5, 2)).paired().moved(2, bob), "white")
    return art.picture()


def graveyard() -> Image:
    """It tiles both ways: nothing but the patches reaches an edge, and those are drawn at both."""
    art, dice = Canvas(GROUND, GROUND), random.Random(7)

    def spots(count: int) -> list[tuple[float, float]]:
        return [(dice.uniform(-246, 246), dice.uniform(-246, 246)) for _ in range(count)]

    art.fill(art.box(0, 0, GROUND + 2, GROUND + 2), TURF.base)
    shifts = [(x, y) for x in (-GROUND, 0, GROUND) for y in (-GROUND, 0, GROUND)]
    patches = [(x + across, y + down) for x, y in spots(14) for across, down in shifts]
    seen = [it for it in patches if max(map(abs, it)) < GROUND / 2 + 60]
    art.fill(art.union(art.ellipse(x, y, 58, 26) for x, y in seen), TURF.dark, opacity=0.55)
    tufts = (
        art.line((x - 4, y - 4), (x - 1, y), (x, y - 7), (x + 1, y), (x + 4, y - 5), width=1.3)
        for x, y in spots(70)
    )
    art.fill(art.union(tufts), TURF.light)
    art.fill(art.union(art.star(x, y, 3, 1.6) for x, y in spots(16)), CYAN.base, opacity=0.45)
    for x, y in ((-170, -150), (90, -200), (190, 30), (-60, 120), (-205, 190)):
        art.fill(art.box(x, y, 26, 42, 7), INK, opacity=0.35)
        art.fill(art.box(x, y - 2, 22, 38, 6), "#56647f", "#414c68")
        art.fill(art.box(x, y - 4, 3, 20) | art.box(x, y - 8, 12, 3), TURF.dark)
    return art.picture()


def gem() -> Image:
    art = Canvas(20, 24)
    art.lamp(art.polygon((0, -8), (5.5, 0), (0, 8), (-5.5, 0)), CYAN, 2)
    return art.picture()


def flame(art: Canvas, x: float, y: float, size: float) -> Shape:
    tail = art.polygon(
        (x - 0.9 * size, y + 0.4 * size), (x + 0.9 * size, y + 0.4 * size), (x, y + 3.2 * size)
    )
    return art.circle(x, y, size) | tail


def ember() -> Image:
    art = Canvas(24, 40)
    art.lamp(flame(art, 0, -5, 5.5), Ramp("#fffbe0", GOLD.base, ORANGE.dark), 2.5)
    return art.picture()


def crescent(art: Canvas, radius: float) -> Shape:
    return art.circle(0, 0, radius) - art.circle(0.42 * radius, -0.2 * radius, 0.82 * radius)


def sickle() -> Image:
    art = Canvas(48, 48)
    art.glow(crescent(art, 18), CYAN.base, 2.5)
    art.solid(crescent(art, 17), WHITE, 1)
    return art.picture()


def card(name: str) -> Image:
    art = Canvas(96, 96)
    art.solid(art.circle(0, 0, 44), NIGHT, 2, 3)
    if name == "embers":
        art.lamp(flame(art, -19, -4, 7) | flame(art, 0, -18, 8) | flame(art, 19, -4, 7), GOLD, 3)
    elif name == "fury":
        art.lamp(art.polygon((9, -32), (-19, 5), (-3, 5), (-9, 32), (19, -7), (3, -7)), ORANGE, 3)
    elif name == "sickles":
        art.solid(crescent(art, 29), WHITE)
    elif name == "boots":
        art.solid(art.star(-15, -8, 17, 8, 4), BLUE)
        art.solid(art.box(-2, -3, 22, 44, 4) | art.box(7, 15, 40, 18, 8), WOOD, bevel=3)
    elif name == "bell":
        art.solid(art.circle(0, 22, 6) | art.circle(*polar(26, -90), 4), ORANGE)
        art.solid(
            art.box(0, -3, 34, 42, 17) | art.polygon((-16, 0), (16, 0), (26, 20), (-26, 20)), GOLD, bevel=4
        )
    else:
        art.solid(art.box(0, -26, 12, 8, 2), GREEN)
        art.solid(art.circle(0, 8, 21) | art.box(0, -14, 15, 18, 2), WHITE)
        art.solid(art.circle(0, 8, 18) & art.box(0, 18, 40, 34), PINK, 0, 3)
    return art.picture()
