"""The people, creatures, items and sounds of the quest sample."""

from PIL.Image import Image

from . import logos, quest_land
from .canvas import Canvas, Pictures, polar, sheet
from .music import Tune, perform
from .palette import BLUE, CYAN, GOLD, GREEN, INK, ORANGE, PINK, RED, STEEL, VIOLET, WHITE, WOOD, Ramp
from .quest_land import STONE, shadow
from .sounds import run, sweep, thud
from .synth import BELL, SINE, TRIANGLE, Wave, mix, noise, normalized, shaped

SKIN = Ramp("#ffe9d0", "#ffcfa3", "#e09c78")
HAIR = Ramp("#c9824a", "#8f5232", "#5e3428")

TUNES = {
    "village": Tune(
        beats_per_minute=100,
        lead=TRIANGLE,
        chords="F C Dm Bb  F Gm C F",
        melody="""
            a4 - c5 - f5 - - e5   e5 - c5 - g4 - - .   f4 a4 d5 - f5 - e5 d5   d5 - - - bb4 - . .
            c5 - f5 - a5 - g5 f5  g5 - d5 - bb4 - d5 . e5 - g5 - c5 - d5 e5    f5 - - - - - . .
        """,
        bass="0 - - . 2 - - .",
        arpeggio="0 1 2 3 2 1 2 1",
        drums="k . . h . . h .",
        swing=0.15,
    ),
    "cave": Tune(
        beats_per_minute=84,
        lead=BELL,
        chords="Am Am Dm E  Am F Dm E",
        melody="""
            e5 - - - . . c5 b4   a4 - - - . . . .   f5 - - - . . e5 d5   g#4 - - - b4 - . .
            e5 - - - . . a5 g5   f5 - - - c5 - . .  d5 - f5 - a4 - . .   b4 - - - - - . .
        """,
        bass="0 - - - - - 0 -",
        arpeggio=". . 2 . . 1 . .",
        drums="k . . k . . . .",
    ),
}


def pictures() -> Pictures:
    walk = [hero(heading, step) for heading in ("down", "up", "right") for step in (0, 1, 0, -1)]
    return quest_land.pictures() | {
        "logo": logos.logo("FIRESEED", GOLD, ORANGE),
        "hero": sheet(walk, columns=4),
        "elder": elder(),
        "smith": smith(),
        "witch": witch(),
        "slime": sheet([slime(squash) for squash in (0, 1.5, 3, 1.5, 0, -1.5)]),
        "golem": sheet([golem(step) for step in (0, 1, 0, -1)]),
        "slash": slash(),
        "sword": sword(),
        "mushroom": mushroom(),
        "potion": potion(),
        "key": key(),
        "fireseed": fireseed(),
    }


def effects() -> dict[str, Wave]:
    latch, groan = run(BELL, "e4 bb4", 0.08, 0.2), thud(110, 0.4, noise(0.4, 80, 900))
    return {
        "swing": normalized(shaped(noise(0.2, 900, 3500), 0.06, attack=0.05), 0.35),
        "talk": normalized(sweep(TRIANGLE, 520, 600, 0.04), 0.17),
        "found": normalized(run(BELL, "f5 a5 c6 f6", 0.07, 0.5), 0.45),
        "drink": normalized(mix(*((n * 0.09, sweep(SINE, 250 + 70 * n, 600, 0.08)) for n in range(4))), 0.4),
        "gate": normalized(mix((0, latch), (0.2, groan)), 0.5),
    }


def tunes() -> dict[str, Wave]:
    return {name: perform(tune) for name, tune in TUNES.items()}


def person(clothes: Ramp, step: int = 0, heading: str = "down") -> Canvas:
    """A body and a bare head. `step` is -1, 0 or 1, for the foot that is forward."""
    art = Canvas(48, 64)
    shadow(art, 26, 15)
    sideways = heading == "right"
    for side in (-1, 1):
        x, y = (side * (2 + 5 * step), 24) if sideways else (side * 5, 23.5 + 2 * side * step)
        art.solid(art.ellipse(x, y, 4.5, 3.5), HAIR, outline=1.2, bevel=1)
    art.solid(art.polygon((-7, 2), (7, 2), (11, 22), (-11, 22)).rounded(1.5), clothes)
    art.fill(art.box(0, 16, 18, 2.5), HAIR.dark)
    for x, y in [(-5 * step, 14)] if sideways else [(-12, 14 + 2 * step), (12, 14 - 2 * step)]:
        art.solid(art.circle(x, y, 3), SKIN, outline=1.2, bevel=1)
    art.solid(art.ellipse(0, -5, 12.5, 11.5), HAIR if heading == "up" else SKIN)
    for x in {"down": (-5, 5), "right": (7,), "up": ()}[heading]:
        art.fill(art.ellipse(x, -2.5, 1.7, 2.5), INK)
    return art


def hero(heading: str, step: int) -> Image:
    art = person(BLUE, step, heading)
    fringe = art.ellipse(0, -6, 13.5, 12.5) - art.ellipse(7 if heading == "right" else 0, 1, 11.5, 10)
    if heading != "up":
        art.solid(fringe & art.box(0, -10, 40, 22), HAIR, outline=0.8)
    back = -1 if heading != "up" else 1
    cap = art.blob(
        (-14, -10), (-14, -10), (14, -10), (14, -10), (9, -23), (back * 19, -27 + step), (-10, -19)
    )
    art.solid(cap, RED)
    art.solid(art.box(0, -11, 27, 4, 2), GOLD, outline=1, bevel=1)
    return art.picture()


def elder() -> Image:
    art = person(GREEN)
    art.solid(art.blob((-11, 0), (0, 2), (11, 0), (7, 12), (0, 19), (0, 19), (-7, 12)), WHITE, outline=1)
    art.solid(
        (art.ellipse(12, -7, 3, 5) | art.ellipse(5, -7, 3.5, 1.3)).paired(), WHITE, outline=0.8, bevel=1
    )
    art.solid(art.line((17, 26), (18, -8), width=3) | art.circle(18, -10, 4), WOOD, outline=1.2, bevel=1)
    return art.picture()


def smith() -> Image:
    art = person(ORANGE)
    art.solid(art.box(0, 15, 13, 14, 3), HAIR, outline=0.8)
    art.solid(art.ellipse(0, -8, 13, 10) & art.box(0, -15, 30, 13), STEEL, outline=1)
    art.solid(art.ellipse(4, 2.5, 5, 2.2).paired(), HAIR, outline=0.6, bevel=1)
    art.solid(art.line((15, 16), (17, 0), width=2.5), WOOD, outline=1, bevel=1)
    art.solid(art.box(17, -1, 10, 7, 1.5), STONE, outline=1.2)
    return art.picture()


def witch() -> Image:
    art = person(VIOLET)
    art.solid(art.ellipse(12, 0, 3, 9).paired(), ORANGE, outline=1)
    art.solid(art.ellipse(0, -11, 20, 4.5) | art.polygon((-10, -12), (5, -31), (10, -12)), VIOLET)
    art.fill(art.box(0, -15, 17, 3), GOLD.base)
    return art.picture()


def slime(squash: float) -> Image:
    art = Canvas(48, 44)
    shadow(art, 15, 18)
    reach, top = 19 + squash, -19 + 2 * squash
    art.solid(art.blob((-reach, 17), (-reach, 0), (0, top), (reach, 0), (reach, 17)), PINK, bevel=4)
    art.fill(art.ellipse(6, 3 + squash, 3.6, 4.2).paired(), "white")
    art.fill(
        (art.circle(5.5, 4 + squash, 2) | art.line((2, squash), (10, squash - 3), width=2)).paired(), INK
    )
    return art.picture()


def golem(step: int) -> Image:
    art = Canvas(104, 104)
    shadow(art, 40, 36)
    for side in (-1, 1):
        art.solid(art.box(side * 15, 34 + 3 * side * step, 22, 20, 6), STONE, bevel=4)
    art.solid(art.polygon((-32, -24), (32, -24), (24, 30), (-24, 30)).rounded(4), STONE, bevel=6)
    for side in (-1, 1):
        art.solid(art.box(side * 38, 12 - 5 * side * step, 20, 34, 8), STONE, bevel=4)
        art.solid(art.circle(side * 33, -15, 13), STONE, bevel=4)
    art.solid(art.box(0, -28, 34, 30, 9), STONE, bevel=4)
    art.lamp(art.polygon((3, -27), (13, -32), (12, -23), (4, -23)).paired(), ORANGE, 1.5)
    art.lamp(art.star(0, 5, 14, 6, 4), ORANGE, 3)
    return art.picture()


def slash() -> Image:
    art = Canvas(148, 148)
    for start in range(-170, 0, 5):
        wedge = art.polygon((0, 0), polar(90, start), polar(90, start + 5.2))
        ring = art.circle(0, 0, 68) - art.circle(0, 0, 40 - start / 7)
        art.fill(wedge & ring, CYAN.light, opacity=0.8 + start / 220)
    art.solid(art.polygon((26, -4), (62, -4), (70, 0), (62, 4), (26, 4)), WHITE, bevel=1.5)
    art.solid(art.box(26, 0, 4, 16, 2) | art.box(20, 0, 12, 4, 2), GOLD, bevel=1)
    return art.picture()


def sword() -> Image:
    art = Canvas(40, 40)
    art.solid(art.polygon((-8, 3), (10, -15), (17, -17), (15, -10), (-3, 8)), WHITE)
    art.solid(art.line((-6, 6), (-14, 14), width=4), HAIR, bevel=1)
    art.solid(art.line((-12, 0), (0, 12), width=4), GOLD, bevel=1)
    return art.picture()


def mushroom() -> Image:
    art = Canvas(40, 40)
    art.solid(art.box(0, 8, 11, 18, 4), WHITE)
    art.solid(art.blob((-20, 6), (-13, -16), (13, -16), (20, 6)), CYAN, bevel=3)
    art.fill(art.circle(-7, -4, 3) | art.circle(3, -9, 2.4) | art.circle(9, -1, 2), "white")
    return art.picture()


def potion() -> Image:
    art = Canvas(40, 40)
    art.solid(art.box(0, -14, 8, 7, 2), WOOD)
    art.solid(art.circle(0, 5, 12) | art.box(0, -7, 10, 11, 2), WHITE)
    art.solid(art.circle(0, 5, 10) & art.box(0, 10, 30, 20), RED, outline=0)
    art.fill(art.line((-6, 4), (-5, 8), width=2), "white")
    return art.picture()


def key() -> Image:
    art = Canvas(40, 40)
    teeth = art.line((-3, -3), (13, 13), (9, 16), width=4) | art.line((7, 7), (3, 11), width=4)
    art.solid((art.circle(-8, -8, 9) | teeth) - art.circle(-8, -8, 4.5), GOLD)
    return art.picture()


def fireseed() -> Image:
    art = Canvas(40, 40)
    art.solid(art.blob((2, -18), (2, -18), (15, 3), (9, 17), (-9, 17), (-15, 3)), ORANGE, bevel=3)
    art.lamp(art.blob((-1, -5), (-1, -5), (9, 8), (0, 15), (-9, 8)), GOLD, 1.5)
    return art.picture()
