"""Drawing a finished picture through effects."""

from collections.abc import Callable, Sequence
from typing import Any

from ecsgame.render.atlas import Page, Region
from ecsgame.render.batch import Batch
from ecsgame.render.frame import Effect

# Is given a picture, may draw passes of its own, and gives the effect to draw that picture through.
Filter = Callable[[Region], Effect]


def apply_filters(
    batch: Batch, picture: Region, filters: Sequence[Filter], area: Any, target: Page | None
) -> None:
    """Draws the picture through each in turn, and ends in an area of the target or of the frame."""
    for each in filters[:-1]:
        effect, result = each(picture), batch.transients.target(picture.width, picture.height)
        batch.begin_pass(target=result.page, clear=0)
        show(batch, picture, effect)
        picture = result
    effect = filters[-1](picture)
    batch.begin_pass(area, target)
    show(batch, picture, effect)


def show(batch: Batch, picture: Region, effect: Effect | None) -> None:
    """Stretches a picture smoothly over the pass that has just begun."""
    batch.pixel_art = False
    batch.use_effect(effect)
    batch.image(picture, batch.width / 2, batch.height / 2, batch.width, batch.height)
    batch.use_effect(None)
    batch.reset_paint()
