"""The report's pictures: a game as a finding leaves it, and a whole level under its heat map."""

from collections import Counter
from math import ceil, log1p

from PIL import Image, ImageDraw, ImageFilter

from ecsgame.core.view import View
from ecsgame.features.camera.components import Camera
from ecsgame.features.lighting.components import Ambient
from ecsgame.game.game import Game
from ecsgame.playtest.looking import Area, around, level_area, maps_in
from ecsgame.playtest.results import HEAT_CELL
from ecsgame.render.layers import Hud

# Pixels.
LARGEST_MAP = 2000
WIDEST_SCREENSHOT = 480
# How many times the level's size the map may grow by to follow a player who leaves it.
MOST_OVERHANG = 12
# From seldom to often.
HEAT = [(70, 190, 255), (190, 70, 220), (255, 90, 60), (255, 230, 90)]
BLANK = (24, 28, 48)


def screenshot(game: Game) -> Image.Image | None:
    width, height = game.size
    scale = min(1, WIDEST_SCREENSHOT / max(width, height))
    try:
        return game.screenshot(size=(ceil(width * scale), ceil(height * scale)))
    except Exception:  # there is no OpenGL, or drawing is what is broken
        return None


def heat_map(game: Game, heat: Counter[tuple[int, int]]) -> Image.Image:
    """It changes the game, to see all of the level at once."""
    area = _area_of(game, heat)
    scale = min(1, LARGEST_MAP / max(area.right - area.left, area.bottom - area.top))
    size = (ceil((area.right - area.left) * scale), ceil((area.bottom - area.top) * scale))
    level = Image.blend(_whole_level(game, area, scale, size), Image.new("RGB", size, BLANK), 0.6)
    layer, most = Image.new("RGBA", size), log1p(max(heat.values())) or 1
    draw, radius = ImageDraw.Draw(layer), max(HEAT_CELL * scale * 0.62, 1.5)
    for (column, row), ticks in sorted(heat.items(), key=lambda it: it[::-1]):
        x, y = ((column + 0.5) * HEAT_CELL - area.left) * scale, ((row + 0.5) * HEAT_CELL - area.top) * scale
        if -radius < x < size[0] + radius and -radius < y < size[1] + radius:
            draw.ellipse((x - radius, y - radius, x + radius, y + radius), _color(log1p(ticks) / most))
    layer = layer.convert("RGBa").filter(ImageFilter.GaussianBlur(radius / 4)).convert("RGBA")
    return Image.alpha_composite(level.convert("RGBA"), layer).convert("RGB")


def _area_of(game: Game, heat: Counter[tuple[int, int]]) -> Area:
    level = level_area(game.world)
    if maps_in(game.world) or not game.world.query(Camera):
        return level
    reach = MOST_OVERHANG * max(level.right - level.left, level.bottom - level.top)
    corners = ((column * HEAT_CELL, row * HEAT_CELL) for column, row in heat)
    across, down = game.size[0] / 2, game.size[1] / 2
    seen = [(x - across, y - down, x + across, y + down) for x, y in corners if level.holds(x, y, reach)]
    # A world of the view's size says nothing of where the camera goes.
    return around(seen if seen and tuple(game.world.size) == tuple(game.size) else [level])


def _whole_level(game: Game, area: Area, scale: float, size: tuple[int, int]) -> Image.Image:
    world = game.world
    for entity, _ in list(world.query(Hud)):
        world.despawn(entity)
    for kind in (Camera, Ambient):
        for entity, _ in list(world.query(kind)):
            world.remove(entity, kind)
    world.draws = [it for it in world.draws if not it.hud]
    world._split_views = list
    world.view = View(*size, area.left, area.top, scale)
    try:
        return world.screenshot()
    except Exception:  # the heat still says much without it
        return Image.new("RGB", size, BLANK)


def _color(share: float) -> tuple[int, ...]:
    place = min(share * share, 0.999) * (len(HEAT) - 1)
    low, high, part = HEAT[int(place)], HEAT[int(place) + 1], place % 1
    return (*(round(a + (b - a) * part) for a, b in zip(low, high, strict=True)), round(175 + 80 * share))
