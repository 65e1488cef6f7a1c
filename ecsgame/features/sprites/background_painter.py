"""Drawing Background components."""

from typing import Any

from ecsgame.core.simulation import Simulation
from ecsgame.features.sprites.components import Background
from ecsgame.render.batch import Batch, faded, packed
from ecsgame.render.frame import blend_number
from ecsgame.render.images import region_of
from ecsgame.render.painter import Painter


class BackgroundPainter(Painter):
    def __init__(self, world: Simulation, batch: Batch) -> None:
        super().__init__(world, batch, Background)

    def paint(
        self, entity: int, drawing: Background, companion: Any, x: float, y: float, angle: float
    ) -> None:
        region = region_of(self.batch, self.world.assets, drawing.image, repeats=True)
        self.batch.blend = blend_number(drawing.blend)
        if drawing.pixel_art is not None:
            self.batch.pixel_art = drawing.pixel_art
        self.batch.tile(
            region,
            x,
            y,
            region.width * drawing.scale,
            region.height * drawing.scale,
            drawing.repeat in ("both", "x"),
            drawing.repeat in ("both", "y"),
            faded(packed(drawing.tint), drawing.alpha),
        )
