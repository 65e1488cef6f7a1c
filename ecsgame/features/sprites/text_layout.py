"""What a Text shows now, and how much room that takes."""

from pathlib import Path

from ecsgame.core.colors import rgba
from ecsgame.core.simulation import Simulation
from ecsgame.features.sprites.components import Text
from ecsgame.formats.images import open_image
from ecsgame.formats.markup import Part, parse_markup
from ecsgame.render.lines import Content, Style, measure
from ecsgame.render.text.paragraphs import Span
from ecsgame.render.text.pictures import OBJECT, Icon


def measure_text(world: Simulation, text: Text, *, entity: int | None = None) -> tuple[float, float]:
    """The width and height of the whole text in pixels, the same on every machine.

    `entity` is the `self` of its expressions. What only an installed font could draw is estimated.
    """
    return measure(content_of(world, text, entity), style_of(world, text), True)


def style_of(world: Simulation, text: Text) -> Style:
    font = world.assets.find(text.font) if text.font else None
    return Style(text.size, text.align, text.valign, text.bold, text.wrap, font)


def content_of(world: Simulation, text: Text, entity: int | None) -> Content:
    template = world.language.translate(text.text) if text.translate else text.text
    if not text.markup:
        return world.show(template, entity)
    # Tags are read before values are filled in, so no value can be taken for one.
    return tuple(span for part in parse_markup(template) if (span := _span(world, part, entity)))


def _span(world: Simulation, part: Part, entity: int | None) -> Span | None:
    if part.icon:
        name = world.show(part.icon, entity)
        return Span(OBJECT, icon=world.assets.load(name, _open_icon)) if name else None
    color = part.color and world.show(part.color, entity)
    return Span(world.show(part.text, entity), rgba(color) if color else None, part.bold)


def _open_icon(path: Path) -> Icon:
    return Icon(open_image(path))
