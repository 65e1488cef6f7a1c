"""Drawing Text components."""

from math import isfinite
from typing import Any

from ecsgame.core.points import turned
from ecsgame.core.simulation import Simulation
from ecsgame.features.sprites.components import Text
from ecsgame.features.sprites.text_layout import content_of, style_of
from ecsgame.render.batch import Batch, packed
from ecsgame.render.painter import Painter


class TextPainter(Painter):
    def __init__(self, world: Simulation, batch: Batch) -> None:
        super().__init__(world, batch, Text)

    def paint(self, entity: int, drawing: Text, companion: Any, x: float, y: float, angle: float) -> None:
        if not isfinite(angle):
            return
        across, down = turned(*drawing.offset, angle)
        self.batch.text(
            content_of(self.world, drawing, entity),
            x + across,
            y + down,
            style_of(self.world, drawing),
            packed(drawing.color),
            packed(drawing.outline) if drawing.outline else 0,
            angle,
            drawing.alpha,
            drawing.reveal,
        )
