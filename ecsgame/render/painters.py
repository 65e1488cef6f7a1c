"""Every kind of thing that is drawn."""

from collections.abc import Callable

from ecsgame.features.levels.painter import TilePainter
from ecsgame.features.particles.painter import ParticlePainter
from ecsgame.features.sprites.background_painter import BackgroundPainter
from ecsgame.features.sprites.figure_painter import FigurePainter
from ecsgame.features.sprites.sprite_painter import SpritePainter
from ecsgame.features.sprites.text_painter import TextPainter
from ecsgame.render.batch import Batch
from ecsgame.render.painter import Painter
from ecsgame.world import World

# An entity with several of these components has them drawn in this order.
PAINTERS: list[Callable[[World, Batch], Painter]] = [
    BackgroundPainter,
    TilePainter,
    ParticlePainter,
    FigurePainter,
    SpritePainter,
    TextPainter,
]
