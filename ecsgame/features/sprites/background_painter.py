"""Drawing Background components."""

from typing import Any

from ecsgame.core.simulation import Simulation
from ecsgame.features.sprites.components import Background
from ecsgame.render.batch import Batch, faded, packed
from ecsgame.render.images import load_image
from ecsgame.render.painter import Painter


class BackgroundPainter(Painter):
    def __init__(self, world: Simulation, batch: Batch) -> None:
        super().__init__(world, batch, Background)

    def paint(
        self, entity: int, drawing: Background, companion: Any, x: float, y: float, angle: float
    ) -> None:
        picture = load_image(self.world.assets, drawing.image)
        region = self.batch.atlas.region(picture, repeats=True)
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
