"""The decorative tiles, which stand on the ground below them."""

from PIL.Image import Image

from .canvas import Canvas, polar
from .palette import GOLD, STEEL, WHITE, WOOD, Theme

OUTLINE = 1.1  # Pixels. Thinner than on things that can be touched.


def tiles(theme: Theme) -> list[Image]:
    small = [draw(theme) for draw in (tuft, flowers, bush, mushroom, rock, crystals)]
    whole = tree(theme)
    quarters = [whole.crop((x, y, x + 32, y + 32)) for y in (0, 32) for x in (0, 32)]
    return [*small, sign(), fence(), *quarters]


def tuft(theme: Theme) -> Image:
    art = Canvas(32, 32)
    blades = ((-8, -11, 8), (-5, -5, 4), (-2, 2, 7), (7, 6, 9), (10, 13, 10))
    shape = art.union(art.polygon((x - 2.2, 17), (tip, y), (x + 2.2, 17)) for x, tip, y in blades)
    art.fill(shape, theme.turf.base, theme.turf.dark)
    return art.picture()


def flowers(theme: Theme) -> Image:
    art = Canvas(32, 32)
    for x, y, petals in ((-6, 1, theme.bloom), (7, 6, WHITE)):
        art.fill(art.line((x, y), (x + 1, 17), width=1.6), theme.leaves.dark)
        art.fill(art.line((x + 1, 14), (x + 4, 11.5), width=2), theme.leaves.base)
        ring = (polar(3, turn - 90) for turn in range(0, 360, 72))
        art.solid(art.union(art.circle(x + dx, y + dy, 2.2) for dx, dy in ring), petals, 0.8, 1)
        art.fill(art.circle(x, y, 1.8), GOLD.base)
    return art.picture()


def bush(theme: Theme) -> Image:
    art = Canvas(32, 32)
    lobes = art.circle(-8, 11, 6.5) | art.circle(-1, 6, 8.5) | art.circle(8, 10, 6.5)
    art.solid(lobes | art.box(0, 16, 26, 8), theme.leaves, OUTLINE, bevel=3)
    berries = art.union(art.circle(x, y, 1.4) for x, y in ((-7, 10), (0, 5), (6, 11)))
    art.fill(berries, theme.bloom.light)
    return art.picture()


def mushroom(theme: Theme) -> Image:
    art = Canvas(32, 32)
    art.solid(art.box(0, 13, 6, 12, 2), WHITE, OUTLINE, bevel=1.5)
    art.solid(art.blob((-11, 9), (-7, -1), (7, -1), (11, 9)), theme.bloom, OUTLINE)
    art.fill(art.circle(-4, 4, 1.7) | art.circle(2, 2.5, 1.3) | art.circle(5, 6, 1.2), "white")
    return art.picture()


def rock(theme: Theme) -> Image:
    art = Canvas(32, 32)
    stone = art.polygon((-13, 18), (-10, 7), (-2, 2), (7, 5), (12, 18)).rounded(1.2)
    art.solid(stone, STEEL._replace(base="#8d95b8"), OUTLINE, bevel=3)
    art.fill(stone & art.ellipse(-3, 2, 9, 5), theme.turf.base)
    return art.picture()


def crystals(theme: Theme) -> Image:
    art = Canvas(32, 32)
    for x, lean, top in ((-5, -6, 3), (5, 6, 5), (0, 0, -5)):
        tip = x + lean
        neck = x + lean * 0.8
        shard = art.polygon((x - 3, 18), (neck - 3.5, top + 5), (tip, top), (neck + 3.5, top + 5),
                            (x + 3, 18))  # fmt: skip
        art.solid(shard, theme.bloom, OUTLINE, bevel=3)
    return art.picture()


def sign() -> Image:
    art = Canvas(32, 32)
    art.solid(art.box(0, 6, 4, 26), WOOD, OUTLINE, bevel=1.5)
    art.solid(art.box(0, -3, 26, 16, 2.5), WOOD, OUTLINE)
    art.fill(art.box(-3, -3, 10, 3.5) | art.polygon((1, -8), (8.5, -3), (1, 2)), "white")
    return art.picture()


def fence() -> Image:
    art = Canvas(64, 32)
    art.solid(art.box(0, 4, 80, 3) | art.box(0, 11, 80, 3), WOOD, OUTLINE, bevel=1)
    posts = art.polygon((5.5, 18), (5.5, -1), (8, -4), (10.5, -1), (10.5, 18)).paired()
    art.solid(posts, WOOD, OUTLINE, bevel=1.5)
    return art.picture().crop((16, 0, 48, 32))


def tree(theme: Theme) -> Image:
    art = Canvas(64, 64)
    art.solid(art.polygon((-7, 34), (-4, 26), (-3, 0), (3, 0), (4, 26), (7, 34)), WOOD, OUTLINE)
    for lobes in (((-17, 1, 12), (17, 1, 12), (0, 3, 13)), ((-11, -11, 12), (11, -10, 12), (0, -18, 12))):
        art.solid(art.union(art.circle(*lobe) for lobe in lobes), theme.leaves, OUTLINE, bevel=4)
    fruit = art.union(art.circle(x, y, 2) for x, y in ((-18, 4), (14, 7), (-7, -13), (9, -16), (-2, 8)))
    art.solid(fruit, theme.bloom, outline=0, bevel=1)
    return art.picture()
