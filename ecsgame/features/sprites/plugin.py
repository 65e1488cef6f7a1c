"""Registers the components that are drawn, and their painters."""

from ecsgame.core.kinds import Duration, EntityId, ImageName
from ecsgame.core.pictures import Picture
from ecsgame.core.plugin import Plugin
from ecsgame.core.simulation import Simulation
from ecsgame.features.sprites.background_painter import BackgroundPainter
from ecsgame.features.sprites.components import Background, Figure, Sprite, Text
from ecsgame.features.sprites.figure_painter import FigurePainter
from ecsgame.features.sprites.flashing import flash
from ecsgame.features.sprites.lint import check_looks
from ecsgame.features.sprites.shapes import sprite_shape
from ecsgame.features.sprites.sprite_painter import SpritePainter
from ecsgame.features.sprites.text_layout import measure_text
from ecsgame.features.sprites.text_painter import TextPainter
from ecsgame.render.canvas import Canvas

__all__ = [
    "Background",
    "Canvas",
    "Figure",
    "Picture",
    "Sprite",
    "Text",
    "flash",
    "measure_text",
    "sprite_shape",
]

plugin = Plugin("sprites")

plugin.component(Background)
plugin.component(Figure)
plugin.component(Sprite)
plugin.component(Text)
# An entity with several of these has them drawn in this order.
plugin.painter(Background)(BackgroundPainter)
plugin.painter(Figure)(FigurePainter)
plugin.painter(Sprite)(SpritePainter)
plugin.painter(Text)(TextPainter)
plugin.lint(check_looks)


@plugin.action
def set_cursor(world: Simulation, look: bool | ImageName) -> None:
    """Shows or hides the mouse pointer, or puts an image in its place."""
    world.input.cursor = look


@plugin.action
def flash_(world: Simulation, entity: EntityId, *, duration: Duration = 0.15) -> None:
    """Turns the entity's Sprite or Figure white, as when it is hit, and fades that over `duration`."""
    flash(world, entity, duration=duration)
