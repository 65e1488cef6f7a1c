"""Every kind of thing that is drawn."""

from collections.abc import Callable

from ecsgame.backend.backgrounds import BackgroundPainter
from ecsgame.backend.canvas import Canvas
from ecsgame.backend.figures import FigurePainter
from ecsgame.backend.painter import Painter
from ecsgame.backend.particles import ParticlePainter
from ecsgame.backend.sprites import SpritePainter
from ecsgame.backend.texts import TextPainter
from ecsgame.backend.tiles import TilePainter
from ecsgame.world import World

# An entity with several of these components has them drawn in this order.
PAINTERS: list[Callable[[World, Canvas], Painter]] = [
    BackgroundPainter,
    TilePainter,
    ParticlePainter,
    FigurePainter,
    SpritePainter,
    TextPainter,
]
