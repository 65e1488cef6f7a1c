"""Spacecraft. The player's points up and the enemies' point down."""

import random

from PIL.Image import Image

from .canvas import Canvas, Pictures, Shape, polar
from .palette import BLUE, CYAN, GOLD, GREEN, INK, NIGHT, ORANGE, PINK, RED, STEEL, VIOLET, WHITE, Ramp


def pictures() -> Pictures:
    return {
        "plane": plane(),
        "enemy": beetle(),
        "enemy_dart": dart(),
        "enemy_saucer": saucer(),
        "enemy_heavy": gunship(),
        "boss": boss(),
        "meteor": meteor(),
    }


def exhaust(art: Canvas, x: float, y: float, width: float, length: float) -> Shape:
    """A flame on each side, from y toward y + length."""
    tip = (x, y + length)
    half = width / 2
    return art.blob((x - half, y), (x + half, y), (x + half, y + length / 2.5), tip, tip,
                    (x - half, y + length / 2.5)).paired()  # fmt: skip


def eye(art: Canvas, y: float, radius: float, ramp: Ramp) -> None:
    art.solid(art.circle(0, y, radius + 3), NIGHT, bevel=1)
    art.lamp(art.circle(0, y, radius), ramp, reach=radius / 3)
    art.fill(art.ellipse(0, y, radius / 4, radius * 0.72), INK)
    art.fill(art.circle(-radius / 2.2, y - radius / 2.2, radius / 5), "white")


def plane() -> Image:
    art = Canvas(96, 96)
    art.lamp(exhaust(art, 13, 26, 9, 19), CYAN)
    art.solid(art.box(29, 0, 4, 26, 2).paired(), STEEL, bevel=1)
    wings = art.polygon((0, -18), (21, -1), (44, 14), (45, 27), (25, 22), (0, 25))
    wings = wings.paired().rounded(1)
    art.solid(wings, WHITE)
    art.solid(wings & art.polygon((36, 0), (48, 0), (48, 30), (34, 30)).paired(), RED, outline=0)
    art.fill(wings & art.line((32, 0), (30, 30), width=2).paired(), RED.base)
    art.solid(art.polygon((0, -35), (18, -20), (18, -15), (0, -19)).paired().rounded(0.8), BLUE)
    art.solid(art.box(13, 28, 9, 7, 2).paired(), STEEL, bevel=1)
    art.solid(art.box(13.5, 11, 13, 31, 5).paired(), BLUE)
    art.fill(art.union(art.box(15, y, 6, 1.5, 0.5) for y in (12, 16, 20)).paired(), BLUE.dark)
    hull = art.blob((0, -45), (0, -45), (6, -39), (11, -8), (10, 16), (4, 34), (-4, 34), (-4, 0))
    hull = hull.paired()
    art.solid(hull, WHITE, bevel=3)
    art.solid(hull & art.box(0, -42, 20, 14), RED, outline=0, bevel=1.5)
    art.solid(art.blob((0, -31), (6, -18), (6, 1), (-6, 1), (-6, -18)), CYAN, outline=1.2)
    art.fill(art.line((-1.5, -20), (-2.5, -11), width=1.5), "white")
    art.solid(art.ellipse(0, 21, 2, 13), RED, outline=1, bevel=1)
    return art.picture()


def beetle() -> Image:
    art = Canvas(80, 80)
    art.lamp(exhaust(art, 9, -22, 8, -15), ORANGE)
    art.solid(art.box(9, -22, 9, 9, 2).paired(), STEEL, bevel=1)
    art.solid(art.box(0, -3, 52, 11, 3), STEEL)
    tip, spur = (15, 35), (24, -29)
    claws = art.blob(spur, spur, (39, -12), (38, 16), tip, tip, (25, 14), (19, -6)).paired()
    art.solid(claws, RED, bevel=3)
    art.fill(claws & art.line((18, 8), (40, 15), width=3).paired(), GOLD.base)
    art.fill(art.union(art.box(29, y, 7, 1.5) for y in (-8, -4, 0)).paired(), RED.dark)
    art.solid(art.polygon((2, 14), (10, 12), (5, 31)).paired().rounded(0.6), WHITE, bevel=1)
    shell = art.blob((-16, -26), (16, -26), (20, 4), (8, 23), (-8, 23), (-20, 4))
    art.solid(shell, RED, bevel=3.5)
    art.fill(shell & art.line((-17, -8), (0, -14), (17, -8), width=1.2), RED.dark)
    art.fill(shell & art.line((0, -14), (0, -28), width=1.2), RED.dark)
    eye(art, 4, 7.5, GOLD)
    return art.picture()


def dart() -> Image:
    art = Canvas(60, 60)
    art.lamp(exhaust(art, 0, -13, 9, -15), ORANGE)
    wings = art.polygon((0, -10), (12, -12), (26, -25), (25, -3), (7, 13), (0, 13))
    wings = wings.paired().rounded(0.8)
    art.solid(wings, GREEN)
    art.fill(wings & art.line((19, -24), (18, 8), width=3).paired(), NIGHT.base)
    art.solid(art.blob((-8, -18), (8, -18), (11, 0), (0, 27), (0, 27), (-11, 0)), GREEN, bevel=3)
    eye(art, -1, 4, RED)
    return art.picture()


def saucer() -> Image:
    art = Canvas(76, 76)
    art.solid(art.star(0, 0, 38, 20, tips=8).rounded(1), STEEL)
    disc = art.circle(0, 0, 27)
    art.solid(disc, VIOLET, bevel=4)
    seams = art.union(art.line((0, 0), polar(30, turn), width=1.2) for turn in range(0, 360, 45))
    art.fill(disc & seams, VIOLET.dark)
    lights = art.union(art.circle(*polar(21, turn + 22.5), 2.4) for turn in range(0, 360, 45))
    art.lamp(lights, PINK, reach=1.2)
    eye(art, 0, 10, CYAN)
    return art.picture()


def gunship() -> Image:
    art = Canvas(116, 104)
    art.lamp(exhaust(art, 37, -30, 13, -19), ORANGE)
    art.solid(art.box(37, 26, 8, 30, 2).paired(), STEEL, bevel=1.5)
    art.solid(art.box(37, 40, 12, 7, 2).paired(), NIGHT, bevel=1)
    wings = art.polygon((0, -28), (55, -14), (55, 6), (0, 18)).paired().rounded(1.5)
    art.solid(wings, STEEL)
    pods = art.box(37, -5, 22, 56, 8).paired()
    art.solid(pods, ORANGE, bevel=3.5)
    stripes = art.union(art.line((24, y), (50, y + 9), width=3.5) for y in (0, 8))
    art.fill(pods & stripes.paired(), NIGHT.base)
    art.fill(art.union(art.box(37, y, 12, 2, 1) for y in (-22, -17, -12)).paired(), ORANGE.dark)
    art.solid(art.box(0, 36, 10, 22, 2), STEEL, bevel=1.5)
    hull = art.polygon((0, -40), (14, -40), (23, -22), (23, 14), (11, 35), (0, 35))
    art.solid(hull.paired().rounded(2), ORANGE, bevel=4)
    art.solid(art.box(0, -23, 20, 17, 3), NIGHT, outline=1, bevel=1)
    art.lamp(art.union(art.box(0, y, 13, 2, 1) for y in (-27, -23, -19)), GOLD, reach=0.8)
    eye(art, 8, 9, RED)
    return art.picture()


def boss() -> Image:
    art = Canvas(272, 184)
    art.lamp(exhaust(art, 24, -60, 20, -29) | exhaust(art, 68, -48, 16, -27), PINK, reach=3)
    art.solid((art.box(24, -58, 24, 16, 4) | art.box(68, -46, 20, 16, 4)).paired(), STEEL)
    art.solid((art.box(58, 36, 9, 44, 2) | art.box(80, 26, 9, 44, 2)).paired(), STEEL)
    art.lamp((art.box(58, 58, 7, 5, 2) | art.box(80, 48, 7, 5, 2)).paired(), PINK)
    wings = art.polygon((0, -58), (56, -48), (116, -30), (116, 10), (50, 36), (0, 30))
    art.solid(wings.paired().rounded(2), NIGHT, outline=2, bevel=4)
    plates = art.polygon((44, -39), (98, -24), (98, 4), (48, 23)).paired().rounded(2)
    art.solid(plates, VIOLET, bevel=4)
    for x in (58, 70, 82):
        slot = art.box(x, -8, 5, 62 - x / 2, 2.5).paired()
        art.fill(slot.grown(1.5), INK)
        art.lamp(slot, PINK, reach=1.5)
    tip, spur = (98, 84), (104, -70)
    claws = art.blob(spur, spur, (134, -36), (136, 36), tip, tip, (112, 34), (94, -16)).paired()
    art.solid(claws, RED, outline=2, bevel=5)
    bands = art.union(art.line((96, y), (140, y + 14), width=5) for y in (12, 23))
    art.fill(claws & bands.paired(), GOLD.light, GOLD.dark)
    art.fill(art.union(art.box(116, y, 14, 2.5, 1) for y in (-24, -16, -8)).paired(), RED.dark)
    fang = (13, 88)
    art.solid(art.blob((12, 40), (36, 36), (33, 68), fang, fang, (19, 64)).paired(), WHITE, bevel=3)
    hull = art.polygon((0, -68), (20, -62), (44, -32), (46, 16), (24, 56), (0, 66))
    art.solid(hull.paired().rounded(3), RED, outline=2, bevel=6)
    crest = art.polygon((0, -54), (14, -66), (27, -42), (0, -26)).paired().rounded(1)
    art.solid(crest, GOLD, bevel=3)
    art.fill(art.union(art.box(x, 47, 3, 13, 1.5) for x in (0, 7, 14)).paired(), INK)
    art.solid(art.star(0, 6, 35, 27, tips=12).rounded(1), STEEL)
    eye(art, 6, 20, GOLD)
    return art.picture()


def meteor() -> Image:
    art = Canvas(80, 80)
    chance = random.Random(4)
    rock = art.polygon(*(polar(chance.uniform(31, 39), turn) for turn in range(0, 360, 33)))
    art.solid(rock.rounded(2), Ramp("#cdb6ae", "#927c86", "#5b4a66"), bevel=7)
    for x, y, radius in ((-11, -9, 9), (14, 6, 6.5), (-5, 17, 4.5), (11, -17, 3.5), (-22, 9, 2.5)):
        crater = art.circle(x, y, radius)
        art.fill(crater.moved(0.8, 1.2), "#cdb6ae")
        art.fill(crater, "#5b4a66")
        art.fill(crater & crater.moved(radius / 4, radius / 3), "#776277")
    return art.picture()
