"""Things to collect, reach or push about."""

import math

from PIL.Image import Image

from .canvas import Canvas, Pictures, sheet
from .palette import BLUE, CHALK, CYAN, GOLD, GREEN, INK, NIGHT, RED, STEEL, WHITE, WOOD, Ramp


def pictures() -> Pictures:
    return {
        "pickup": pickup(),
        "heart": heart(),
        "star": star(),
        "crate": crate(),
        "coin": sheet([coin(step * 22.5) for step in range(8)]),
        "flag": flag(RED, 0),
        "checkpoint": sheet([lowered_flag(), *(flag(GREEN, step / 4) for step in range(4))]),
        "goal": goal(),
        "platform": platform(),
        "spring": sheet([spring(top) for top in (-6, 3, -14, -9)]),
    }


def pickup() -> Image:
    art = Canvas(90, 90)
    art.glow(art.circle(0, 0, 35), GREEN.base, 4.5, opacity=0.8)
    art.solid(art.circle(0, 0, 32), WHITE, bevel=3)
    clasps = art.box(0, 0, 14, 72, 3) | art.box(0, 0, 72, 14, 3)
    art.solid(clasps - art.circle(0, 0, 20), GREEN)
    glass = art.circle(0, 0, 24)
    art.fill(glass.grown(1.5), INK)
    art.fill(glass, "#123a4a", "#1f8a5c")
    bolt = art.polygon((6, -21), (-13, 4), (-2, 4), (-6, 21), (13, -5), (2, -5)).rounded(0.5)
    art.glow(bolt.grown(2), GREEN.light, 3, opacity=0.7)
    art.solid(bolt, GOLD, outline=0, bevel=1.5)
    art.fill(art.circle(0, 0, 22) - art.circle(3, 4, 23), "white", opacity=0.4)
    return art.picture()


def heart() -> Image:
    art = Canvas(32, 32)
    tip, dip = (0, 13.5), (0, -6.5)
    art.solid(art.blob(dip, dip, (4, -13), (14.5, -12), (15, 1), tip, tip).paired(), RED, bevel=3)
    art.fill(art.line((-9.5, -4.5), (-7, -7), width=2.5), "white")
    return art.picture()


def star() -> Image:
    art = Canvas(48, 48)
    shape = art.star(0, 1.5, 22, 10.5).rounded(1)
    art.glow(shape.grown(2), GOLD.base, 2, opacity=0.7)
    art.solid(shape, GOLD, bevel=3)
    art.fill(art.star(0, 1, 10, 5).rounded(0.6), GOLD.light)
    return art.picture()


def crate() -> Image:
    art = Canvas(64, 64)
    art.fill(art.box(0, 0, 64, 64, 3), "#3a3a3a")
    for x in (-18, -6, 6, 18):
        art.solid(art.box(x, 0, 11, 50), Ramp("#e0e0e0", "#cbcbcb", "#a0a0a0"), 0, bevel=1.5)
    brace = art.line((-22, 22), (22, -22), width=10)
    frame = art.box(0, 0, 61, 61, 2) - art.box(0, 0, 43, 43)
    for part in (brace, frame):
        art.fill(part.moved(1, 2.5) & art.box(0, 0, 50, 50), "black", opacity=0.2)
        art.fill(part.grown(1), "#4c4c4c")
        art.solid(part, CHALK._replace(base="#f8f8f8"), outline=0, bevel=1.5)
    art.fill((art.circle(26, 26, 1.7) | art.circle(26, -26, 1.7)).paired(), "#6a6a6a")
    return art.picture()


def coin(degrees: float) -> Image:
    art = Canvas(24, 24)
    facing, side = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    half_width = max(1, 10 * abs(facing))
    shift = math.copysign(1.5 * side, facing)
    face = art.ellipse(-shift, 0, half_width, 10)
    rim = face | art.ellipse(shift, 0, half_width, 10) | art.box(0, 0, 3 * side + 0.5, 20)
    art.fill(rim.grown(1.25), INK)
    art.fill(rim, GOLD.dark)
    art.solid(face, GOLD, outline=0, bevel=1.5)
    art.fill(art.ellipse(-shift, 0, half_width * 0.62, 6.5), GOLD.dark, GOLD.base)
    art.fill(art.ellipse(-shift, 0, half_width * 0.2 + 0.2, 4.2), GOLD.light)
    return art.picture()


def flagpole(art: Canvas, knob: Ramp) -> Image:
    art.solid(art.box(-12, 3, 3.5, 54, 1), WHITE, outline=1.25, bevel=1)
    art.solid(art.circle(-12, -26, 3.5), knob, outline=1.25, bevel=1.5)
    art.solid(art.box(-12, 29, 15, 7, 2.5), STEEL, outline=1.25, bevel=1.5)
    return art.picture()


def flag(cloth: Ramp, phase: float) -> Image:
    art = Canvas(48, 64)
    middle = [(x - 11, -11 + math.sin(x / 5 - phase * math.tau) * x / 12) for x in range(33)]
    top = [(x, y - (22 - x) * 0.3) for x, y in middle]
    bottom = [(x, y + (22 - x) * 0.3) for x, y in middle]
    art.solid(art.polygon(*top, *reversed(bottom)), cloth, outline=1.25)
    art.fill(art.star(*middle[10], 5, 2.3), "white")
    return flagpole(art, GOLD)


def lowered_flag() -> Image:
    art = Canvas(48, 64)
    art.solid(art.polygon((-11, -2), (-2, 6), (1, 22), (-11, 16)).rounded(0.8), STEEL, 1.25)
    return flagpole(art, STEEL)


def goal() -> Image:
    art = Canvas(64, 96)
    arch = art.box(0, 32, 58, 112, 29)
    art.solid(arch, WHITE._replace(base="#c2c9e4"), bevel=3)
    joints = [art.line((0, y), (31, y), width=1.2) for y in (6, 20, 34)]
    joints += [art.line((0, 6), end, width=1.2) for end in ((30, -12), (16, -26))]
    art.fill(arch & art.union(joints).paired(), STEEL.base)
    door = art.box(0, 36, 38, 100, 19)
    art.fill(door.grown(1.5), INK)
    art.fill(door, NIGHT.light, CYAN.base)
    art.fill(door & art.ellipse(0, 44, 13, 34).blurred(5), CYAN.light)
    for x, y, size in ((-8, 4, 3.5), (8, 14, 4.5), (-6, 27, 3), (4, -4, 2.5)):
        art.fill(art.star(x, y, size, size / 3, tips=4), "white")
    crown = art.star(0, -29, 15, 7.5).rounded(0.8)
    art.glow(crown.grown(2), GOLD.light, 2)
    art.solid(crown, GOLD)
    return art.picture()


def platform() -> Image:
    art = Canvas(96, 20)
    art.lamp(art.ellipse(28, 5, 7, 3).paired(), CYAN, reach=1.2)
    art.solid(art.box(28, 1, 20, 7, 2).paired(), NIGHT, outline=1.25, bevel=1)
    deck = art.box(0, -3.5, 93, 10, 3)
    art.solid(deck, WOOD)
    art.fill(art.union(art.box(x, -3.5, 1, 10) for x in (0, 19)).paired(), WOOD.dark)
    art.solid(deck & art.box(43, 0, 10, 20).paired(), STEEL, outline=1, bevel=1.5)
    art.fill(art.circle(42, -3.5, 1.3).paired(), "white")
    return art.picture()


def spring(top: float) -> Image:
    art = Canvas(48, 32)
    reach = 20 + top / 4
    art.solid(art.box(0, 12 + top / 2, 14 + top / 3, 10 - top, 3), WHITE, outline=1.25)
    cap = art.blob((-reach - 2, top + 12), (-reach + 3, top), (reach - 3, top), (reach + 2, top + 12))
    art.solid(cap, BLUE, outline=1.25, bevel=3)
    spots = art.ellipse(0, top + 4, 4, 2.4) | art.ellipse(reach * 0.6, top + 6.5, 2.8, 2).paired()
    art.fill(spots, "white")
    return art.picture()
