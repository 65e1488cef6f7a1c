"""Skies and horizons. All but the arcade's wrap from side to side, and the stars both ways."""

import math
import random

import numpy as np
from PIL import Image, ImageOps

from .canvas import Canvas, Pictures, Point, Shape, gradient

SPACE = (512, 768)
LANDSCAPE = (960, 540)


def pictures() -> Pictures:
    return {
        "stars": deep_space(),
        "stars_near": starfield(SPACE, count=26, largest=2.1, seed=5),
        "backdrop": arcade(),
    }


def landscapes() -> Pictures:
    return {
        "sky_meadow": gradient(LANDSCAPE, "#4aa6f0", "#fdf3d0", "#a5e0fa"),
        "sky_frost": night_sky(),
        "clouds": clouds(),
        "hills_far_meadow": mountains("#8bb8e3", "#b9e2e6", snow="#f0f9ff", shade="#4a6fc0"),
        "hills_far_frost": mountains("#6a62b0", "#b088bd", snow="#d6cdf7", shade="#1d1c5c"),
        "hills_near_meadow": hills(("#8fd2ae", "#6bbd94"), "#57a98a", pines=False),
        "hills_near_frost": hills(("#544b98", "#373575"), "#23245a", pines=True),
    }


def mist(size: tuple[int, int], color: str, strength: float, seed: int) -> Image.Image:
    """Cloudy noise. It is a sum of whole waves, so it wraps."""
    width, height = size
    frequency = np.hypot(np.fft.fftfreq(height)[:, None], np.fft.rfftfreq(width))
    white = np.fft.rfft2(np.random.RandomState(seed).normal(size=(height, width)))
    field = np.fft.irfft2(white * np.exp(-frequency * 14) / (frequency + 0.002) ** 2.1)
    density = np.clip((field - field.mean()) / field.std() * 0.26 + 0.35, 0, 1) ** 2
    layer = Image.new("RGBA", size, color)
    layer.putalpha(Image.fromarray((density * strength * 255).astype(np.uint8)))
    return layer


def starfield(size: tuple[int, int], count: int, largest: float, seed: int) -> Image.Image:
    chance = random.Random(seed)
    field = Image.new("RGBA", size)
    for _ in range(count):
        radius = largest * (0.36 + 0.64 * chance.random() ** 3)
        color = chance.choice(("#ffffff", "#b9d4ff", "#9fb4ff", "#ffe3c0"))
        art = Canvas(20, 20)
        art.glow(art.circle(0, 0, radius * 1.8), color, radius, opacity=0.25)
        art.fill(art.circle(0, 0, radius), color, opacity=chance.uniform(0.4, 0.9))
        if radius > 1.2:
            art.fill(art.star(0, 0, radius * 4, radius / 2, tips=4), color, opacity=0.6)
        x, y = chance.randrange(size[0]), chance.randrange(size[1])
        for corner in ((x, y), (x - size[0], y), (x, y - size[1]), (x - size[0], y - size[1])):
            field.alpha_composite(art.picture(), corner)
    return field


def deep_space() -> Image.Image:
    sky = Image.new("RGBA", SPACE, "#0b1026")
    for color, strength, seed in (("#2c3fa0", 0.5, 1), ("#7a2f96", 0.42, 12), ("#157f9c", 0.25, 6)):
        sky.alpha_composite(mist(SPACE, color, strength, seed))
    sky.alpha_composite(starfield(SPACE, count=340, largest=1.3, seed=2))
    return sky


def night_sky() -> Image.Image:
    sky = gradient(LANDSCAPE, "#141845", "#f0a0a8", "#51469b")
    sky.alpha_composite(starfield((960, 290), count=150, largest=1.4, seed=9))
    art = Canvas(200, 200)
    art.glow(art.circle(0, 0, 44), "#c9c4ff", 20, opacity=0.45)
    art.fill(art.circle(0, 0, 34), "#fffbe8", "#dcd6f5")
    craters = art.circle(-10, -9, 7) | art.circle(13, 6, 5) | art.circle(-4, 17, 4)
    art.fill(craters, "#c5bfe8", opacity=0.6)
    sky.alpha_composite(art.picture(), (640, 20))
    return sky


def arcade() -> Image.Image:
    """Dusk over a glowing grid, dim enough for a ball to stand out."""
    horizon = 130
    sky = gradient((800, 600), "#0b0d28", "#57206b", "#1b1547")
    sky.alpha_composite(starfield((800, 400), count=150, largest=1.3, seed=3))
    art = Canvas(800, 600)
    sun = art.circle(0, horizon - 10, 120)
    art.glow(sun, "#b0348f", 45, opacity=0.35)
    slits = art.union(art.box(0, horizon - 8 - 15 * i, 260, 7 - i) for i in range(6))
    art.fill(sun - slits, "#8a3a70", "#4d1c74")
    peaks = ((70, 0), (150, 34), (185, 20), (255, 72), (300, 40), (345, 62), (400, 28), (400, 0))
    art.fill(art.polygon(*((x, horizon - y) for x, y in peaks)).paired(), "#1c1446", "#130f35")
    floor = art.box(0, horizon + 100, 800, 200)
    art.fill(floor, "#1d1145", "#090a20")
    rays = [art.line((x * 26, horizon), (x * 130, 300), width=1.2) for x in range(-16, 17)]
    rungs = [art.box(0, horizon + 2.6 * step**2, 800, 1.2) for step in range(1, 9)]
    art.fill(floor & art.union(rays + rungs), "#c040c0", "#3f6cf2", opacity=0.3)
    art.glow(art.box(0, horizon, 900, 4), "#ff6ec2", 4, opacity=0.5)
    sky.alpha_composite(art.picture())
    return sky


def clouds() -> Image.Image:
    layer = Image.new("RGBA", LANDSCAPE)
    art = Canvas(200, 90)
    lobes = ((-62, 20, 20), (-30, 4, 28), (10, -6, 35), (46, 12, 25), (72, 24, 15))
    cloud = art.union(art.circle(*lobe) for lobe in lobes) & art.box(0, -14, 200, 90)
    cloud = cloud.rounded(2)
    art.fill(cloud, "#d5ebff")
    art.fill(cloud & cloud.moved(-3, -8), "white")
    for index, (x, y, width) in enumerate(((30, 60, 200), (310, 150, 120), (500, 40, 150), (750, 120, 180))):
        puff = art.picture().resize((width, width * 9 // 20))
        layer.alpha_composite(ImageOps.mirror(puff) if index % 2 else puff, (x, y))
    return layer


def mountains(top: str, foot: str, snow: str, shade: str) -> Image.Image:
    width = LANDSCAPE[0]
    layer = Image.new("RGBA", LANDSCAPE)
    for x, summit in ((610, -120), (130, -95), (800, -55), (400, -62), (280, -10), (940, 5)):
        peak = mountain(summit, top, foot, snow, shade)
        for shift in (-width, 0, width):
            layer.alpha_composite(peak, (x + shift - peak.width // 2, 0))
    return layer


def mountain(summit: float, top: str, foot: str, snow: str, shade: str) -> Image.Image:
    art = Canvas(800, LANDSCAPE[1])
    chance = random.Random(summit)
    drops = range(40, 440, 40)

    def edge(spread: float) -> list[Point]:
        return [(drop * spread + chance.uniform(-11, 11), summit + drop) for drop in drops]

    rock = art.polygon(*reversed(edge(-0.95)), (0, summit), *edge(0.95)).rounded(2)
    snowline = [(x, summit * 0.55 + 22 + 8 * (-1) ** (x // 18)) for x in range(-108, 109, 18)]
    art.fill(rock, top, foot)
    art.fill(rock & art.polygon(*snowline, (108, -270), (-108, -270)), snow)
    lee = art.polygon((0, summit), *edge(0.16), (400, 270), (400, summit))
    art.fill(rock & lee, shade, foot, opacity=0.3)
    return art.picture()


def hills(colors: tuple[str, str], shade: str, pines: bool) -> Image.Image:
    art = Canvas(*LANDSCAPE)
    chance = random.Random(2)
    for level, phase, color in zip((115, 175), (0.5, 2.9), colors, strict=True):
        turns = {x: x * math.tau / LANDSCAPE[0] for x in range(-480, 481, 4)}
        heights = {
            x: level + 24 * math.sin(2 * turn + phase) + 13 * math.sin(3 * turn + 2 * phase)
            for x, turn in turns.items()
        }
        spots = chance.sample(range(-440, 440, 20), 15)
        wood = art.union(tree(art, x, heights[x], chance.uniform(9, 16), pines) for x in spots)
        art.fill(art.polygon(*heights.items(), (480, 270), (-480, 270)) | wood, color, shade)
    return art.picture()


def tree(art: Canvas, x: float, y: float, size: float, pine: bool) -> Shape:
    if not pine:
        return art.ellipse(x, y - size * 1.5, size, size * 1.15) | art.box(x, y, size / 3, size * 2)
    tiers = ((y + 5 - tier * size * 0.9, size * (1 - tier / 4.5)) for tier in range(3))
    return art.union(
        art.polygon((x - reach, base), (x, base - size * 1.8), (x + reach, base)) for base, reach in tiers
    )
