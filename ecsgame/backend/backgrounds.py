"""Drawing Background components."""

from typing import Any

from ecsgame.backend.canvas import Canvas, faded, packed
from ecsgame.backend.images import load_image
from ecsgame.backend.painter import Painter
from ecsgame.components.drawing import Background
from ecsgame.world import World


class BackgroundPainter(Painter):
    def __init__(self, world: World, canvas: Canvas) -> None:
        super().__init__(world, canvas, Background)

    def paint(
        self, entity: int, drawing: Background, companion: Any, x: float, y: float, angle: float
    ) -> None:
        picture = load_image(self.world.assets, drawing.image)
        region = self.canvas.atlas.region(picture, repeats=True)
        self.canvas.tile(
            region,
            x,
            y,
            region.width * drawing.scale,
            region.height * drawing.scale,
            drawing.repeat in ("both", "x"),
            drawing.repeat in ("both", "y"),
            faded(packed(drawing.tint), drawing.alpha),
        )
