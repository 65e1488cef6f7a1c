"""Pictures of a game or a world, with or without a display."""

from dataclasses import dataclass
from operator import index
from typing import Any

from PIL import Image

from ecsgame.core.kinds import Color, Point
from ecsgame.core.simulation import Simulation
from ecsgame.errors import InvalidValueError
from ecsgame.formats.images import LARGEST_IMAGE
from ecsgame.hosts.gpu import DRAWING
from ecsgame.hosts.offscreen.context import offscreen_gpu
from ecsgame.render.renderer import Game, Renderer

Size = tuple[int, int]


@dataclass
class _Alone:
    """A world, standing for its own game, settings and only scene."""

    world: Simulation
    background: Color
    pixel_art: bool
    size: Point
    fade: float = 0.0

    @property
    def settings(self) -> "_Alone":
        return self

    def visible_scenes(self) -> list["_Alone"]:
        return [self]


def screenshot(game: Game, size: Size | None = None) -> Image.Image:
    """The game as it is now, in RGB. It is drawn at `size`, and stretched if that has another shape."""
    size, rows = screenshot_rows(game, size)
    return Image.frombytes("RGB", size, rows, "raw", "RGB", 0, -1)


def screenshot_rows(game: Game, size: Size | None = None) -> tuple[Size, bytearray]:
    """Its size, and its red, green and blue from the bottom row up."""
    size = None if size is None else _checked(size)
    scale = max(size[0] / game.size[0], size[1] / game.size[1]) if size else 1.0
    assets = game.visible_scenes()[0].world.assets
    with DRAWING:  # threads share fonts, as well as the context
        assets.renderer = assets.renderer or Renderer()
        batch = assets.renderer.render(game, scale)
        with offscreen_gpu(size) as gpu:
            return size or batch.size, gpu.rows(batch, size or batch.size)


def world_screenshot(world: Simulation, size: Size | None, background: Color, pixel_art: bool) -> Image.Image:
    return screenshot(_Alone(world, background, pixel_art, (world.view.width, world.view.height)), size)


def _checked(size: Any) -> Size:
    try:
        width, height = map(index, size)
    except (TypeError, ValueError):
        raise TypeError(f"a screenshot's size is two whole numbers, such as (84, 84), not {size!r}") from None
    if not 1 <= min(width, height) <= max(width, height) <= LARGEST_IMAGE:
        raise InvalidValueError(f"a screenshot has 1 to {LARGEST_IMAGE} pixels on a side, not {size!r}.")
    return width, height
