"""The pieces of a brick-breaking game. Bricks are grey, to be tinted."""

from PIL.Image import Image

from .canvas import Canvas, Pictures, Shape
from .palette import BLUE, CHALK, CYAN, GOLD, GREEN, INK, PINK, RED, STEEL, WHITE, Ramp


def pictures() -> Pictures:
    return {
        "brick": brick().picture(),
        "brick_tough": tough_brick().picture(),
        "brick_cracked": cracked_brick(),
        "brick_steel": steel_brick(),
        "paddle": paddle(),
        "ball": ball(),
        **capsules(),
    }


def brick() -> Canvas:
    art = Canvas(56, 24)
    art.fill(art.box(0, 0, 55, 23, 5), "#303030")
    art.solid(art.box(0, 0, 53, 21, 4), CHALK._replace(base="#d8d8d8", dark="#8c8c8c"), 0, bevel=3)
    art.fill(art.box(-0.5, -4, 45, 6, 3), "white", "#e4e4e4")
    return art


def tough_brick() -> Canvas:
    art = brick()
    bands = art.box(0, 0, 53, 21, 4) & art.box(23, 0, 12, 24).paired()
    art.solid(bands, Ramp("#b0b0b0", "#747474", "#484848"), outline=0)
    art.fill(art.box(17, 0, 1, 21).paired(), "#303030")
    art.fill((art.circle(22, -4.5, 1.6) | art.circle(22, 4.5, 1.6)).paired(), "white")
    gem = art.star(0, 0, 7, 5, tips=2)
    art.fill(gem.grown(1.5), "#606060")
    art.solid(gem, CHALK, outline=0)
    return art


def cracked_brick() -> Image:
    art = brick()
    cracks = art.line((-7, -10), (-2, -4), (-6, 1), (1, 5), (0, 10), width=1.5)
    cracks |= art.line((-2, -4), (7, -2), (11, 3), (18, 1), width=1.2)
    cracks |= art.line((-6, 1), (-14, 0), (-18, 4), width=1.2)
    art.fill(cracks.moved(0.5, 1), "white")
    art.fill(cracks, "#303030")
    return art.picture()


def steel_brick() -> Image:
    art = Canvas(56, 24)
    plate = art.box(0, 0, 53, 21, 2)
    art.solid(plate, Ramp("#e8ecf6", "#9aa2b8", "#5c6480"), outline=1, bevel=2.5)
    sheen = art.line((-2, -14), (-14, 14), width=7) | art.line((7, -14), (-5, 14), width=2.5)
    art.fill(plate & sheen, "white", opacity=0.35)
    rivets = (art.circle(21, -5, 1.7) | art.circle(21, 4.5, 1.7)).paired()
    art.fill(rivets.moved(0.5, 0.75), "white")
    art.fill(rivets, STEEL.dark)
    return art.picture()


def paddle() -> Image:
    art = Canvas(108, 24)
    body = art.box(0, 0, 104, 19, 9)
    art.solid(body, WHITE, bevel=3.5)
    art.solid(body & art.box(46, 0, 20, 24).paired(), RED, outline=1, bevel=3.5)
    art.fill(art.box(0, 0, 54, 8, 4), INK)
    art.lamp(art.box(0, 0, 50, 4, 2), CYAN, reach=1.5)
    return art.picture()


def ball() -> Image:
    art = Canvas(28, 28)
    art.glow(art.circle(0, 0, 9), CYAN.base, 2.2, opacity=0.8)
    art.solid(art.circle(0, 0, 8), Ramp("white", "#f2fdff", "#8fd3f0"), outline=0, bevel=3)
    return art.picture()


def capsules() -> Pictures:
    pen = Canvas(52, 28)
    arrow = pen.line((0, 0), (11, 0), width=2.5) | pen.polygon((8, -5.5), (15, 0), (8, 5.5))
    balls = pen.union(pen.circle(x, y, 3.4) for x, y in ((-9, 2), (0, -2), (9, 2)))
    hourglass = pen.polygon((-6, -6.5), (6, -6.5), (1, 0), (6, 6.5), (-6, 6.5), (-1, 0))
    heart = pen.blob((0, -3), (0, -3), (2, -7), (8, -6), (8, 1), (0, 7), (0, 7)).paired()
    return {
        "capsule_wide": capsule(BLUE, arrow.paired()),
        "capsule_multi": capsule(PINK, balls),
        "capsule_slow": capsule(GREEN, hourglass),
        "capsule_laser": capsule(GOLD, pen.box(4.5, 0, 3.5, 13, 1.5).paired()),
        "capsule_life": capsule(RED, heart),
    }


def capsule(ramp: Ramp, symbol: Shape) -> Image:
    art = Canvas(52, 28)
    pill = art.box(0, 0, 43, 20, 10)
    art.glow(pill.grown(2), ramp.base, 1.3)
    art.fill(pill.grown(1.2), "white")
    art.solid(pill, ramp, outline=0, bevel=3)
    art.fill(symbol.grown(1.2), ramp.dark)
    art.fill(symbol, "white")
    return art.picture()
