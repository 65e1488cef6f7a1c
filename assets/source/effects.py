"""Shots, particles and the explosion."""

import random

from PIL.Image import Image

from .canvas import Canvas, Pictures, polar, sheet
from .palette import CYAN, GOLD, NIGHT, ORANGE, PINK, RED

EXPLOSION_FRAMES = 12


def pictures() -> Pictures:
    return {
        "bullet": bullet(),
        "laser": laser(),
        "enemy_shot": enemy_shot(),
        "orb": orb(),
        "spark": spark(),
        "shield": shield(),
        "explosion": sheet([explosion(i / EXPLOSION_FRAMES) for i in range(EXPLOSION_FRAMES)]),
    }


def bullet() -> Image:
    art = Canvas(40, 40)
    bolt = art.blob((-7, -16), (7, -16), (8, -2), (0, 18), (0, 18), (-8, -2))
    art.glow(bolt.grown(1), ORANGE.base, 2.2)
    art.fill(bolt, GOLD.base, ORANGE.base)
    art.glow(art.blob((-4, -14), (4, -14), (4, -4), (0, 10), (-4, -4)), "white", 0.7)
    return art.picture()


def laser() -> Image:
    art = Canvas(16, 36)
    art.lamp(art.blob((-3, -15), (3, -15), (4, -4), (0, 17), (0, 17), (-4, -4)), CYAN, reach=1.8)
    return art.picture()


def enemy_shot() -> Image:
    art = Canvas(24, 24)
    art.glow(art.circle(0, 0, 8.5), PINK.base, 1.6)
    art.fill(art.circle(0, 0, 7.5), PINK.dark)
    art.fill(art.circle(0, 0, 6.2), PINK.base)
    art.glow(art.circle(0, 0, 4), "white", 0.6)
    return art.picture()


def orb() -> Image:
    art = Canvas(8, 8)
    art.fill(art.circle(0, 0, 4), "#b4b4b4", opacity=0.8)
    art.glow(art.circle(0, 0, 2.9), "white", 0.3)
    return art.picture()


def spark() -> Image:
    art = Canvas(24, 24)
    art.glow(art.circle(0, 0, 5), "white", 2.8, opacity=0.9)
    art.glow(art.star(0, 0, 11, 2.8, tips=4), "white", 0.4)
    return art.picture()


def shield() -> Image:
    art = Canvas(112, 112)
    bubble = art.circle(0, 0, 51)
    art.fill(bubble - art.circle(0, 0, 44).blurred(6), CYAN.base, opacity=0.5)
    art.lamp(bubble - art.circle(0, 0, 49), CYAN, reach=1.5)
    return art.picture()


def explosion(age: float) -> Image:
    """A fireball that swells, cools and is eaten away from within as `age` goes from 0 to 1."""
    art = Canvas(128, 128)
    chance = random.Random(7)
    spread = 1 - (1 - age) ** 3
    puffs = [(turn + chance.uniform(-14, 14), chance.uniform(0.7, 1)) for turn in range(0, 360, 40)]
    art.glow(art.circle(0, 0, 24 + 16 * spread), ORANGE.base, 9, opacity=0.7 * (1 - age) ** 2)
    wave = art.circle(0, 0, 26 + 36 * spread) - art.circle(0, 0, 21 + 40.5 * spread)
    art.fill(wave, GOLD.light, opacity=max(0, 1 - age * 1.7))
    gap = max(0.5, (age - 0.3) * 40)
    hollow = art.union(art.circle(*polar(gap * size, turn + 20), gap * 0.7) for turn, size in puffs[::2])
    layers = ((NIGHT.light, 1, 1), (RED.base, 0.92, 0.9), (ORANGE.base, 0.8, 0.75),
              (GOLD.base, 0.62, 0.6), ("white", 0.42, 0.38))  # fmt: skip
    for color, scale, life in layers:
        if age >= life:
            continue
        radius = (13 + 12 * spread) * scale * (1 - (age / life) ** 3)
        cloud = art.circle(0, 0, radius * 1.6) | art.union(
            art.circle(*polar((8 + 34 * spread) * size * scale**0.6, turn), radius * size)
            for turn, size in puffs
        )
        art.fill(cloud - hollow if age > 0.3 else cloud, color, opacity=min(1, 2.6 - 2.4 * age))
    for turn, size in puffs:
        reach = (24 + 38 * spread) * size**0.5
        ember = art.line(polar(reach - 10 * (1 - age), turn + 20), polar(reach, turn + 20),
                         width=1 + 2.5 * (1 - age))  # fmt: skip
        art.fill(ember, GOLD.light, opacity=1 - age**2)
    if age == 0:
        art.fill(art.star(0, 0, 40, 13, tips=8), "white")
    return art.picture()
