"""Drawing Text components."""

from math import cos, isfinite, radians, sin
from typing import Any

from ecsgame.core.simulation import Simulation
from ecsgame.features.sprites.components import Text
from ecsgame.render.batch import Batch, faded, packed
from ecsgame.render.lines import Style
from ecsgame.render.painter import Painter


class TextPainter(Painter):
    def __init__(self, world: Simulation, batch: Batch) -> None:
        super().__init__(world, batch, Text)

    def paint(self, entity: int, drawing: Text, companion: Any, x: float, y: float, angle: float) -> None:
        if not isfinite(angle):
            return
        font = self.world.assets.find(drawing.font) if drawing.font else None
        across, down = drawing.offset
        cosine, sine = cos(radians(angle)), sin(radians(angle))
        self.batch.text(
            self.world.show(drawing.text, entity),
            x + cosine * across - sine * down,
            y + sine * across + cosine * down,
            Style(drawing.size, drawing.align, drawing.valign, drawing.bold, drawing.wrap, font),
            faded(packed(drawing.color), drawing.alpha),
            faded(packed(drawing.outline), drawing.alpha) if drawing.outline else 0,
            angle,
        )
