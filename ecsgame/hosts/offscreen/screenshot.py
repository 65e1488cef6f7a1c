"""Pictures of a game, with or without a display."""

from weakref import WeakKeyDictionary

from PIL import Image

from ecsgame.core.assets import Assets
from ecsgame.game.game import Game
from ecsgame.hosts.gpu import DRAWING
from ecsgame.hosts.offscreen.context import offscreen_gpu
from ecsgame.render.batch import Batch
from ecsgame.render.renderer import Renderer

# A film of one game then uploads its images once. Only the latest game's are kept.
_latest: WeakKeyDictionary[Assets, Renderer] = WeakKeyDictionary()


def screenshot(game: Game, scale: float = 1.0) -> Image.Image:
    """The game as it is now, in RGB, at `scale` times its size."""
    with DRAWING:  # threads share the renderer, and fonts, as well as the context
        batch = _paint(game, scale)
        with offscreen_gpu() as gpu:
            return gpu.picture(batch)


def _paint(game: Game, scale: float) -> Batch:
    if game.assets not in _latest:
        _latest.clear()
        _latest[game.assets] = Renderer()
    renderer = _latest[game.assets]
    try:
        return renderer.render(game, scale)
    finally:
        renderer.forget_worlds()
