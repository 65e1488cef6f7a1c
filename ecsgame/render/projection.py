"""How one frame sees a world through one view."""

from typing import Any

import cython

from ecsgame.core.view import View

if not cython.compiled:
    from math import floor

    from ecsgame.render.batch import Batch
    from ecsgame.render.layers import Parallax

# A share of the view's shorter side. A longer move in one tick is a teleport, and is not drawn as a glide.
JUMP = 1.0 / 3.0


def longest_glide(view: View) -> float:
    """In the world's pixels."""
    return JUMP * min(view.width, view.height) / (view.zoom if view.zoom > 0 else 1.0)


def area_of(view: View, scale: float) -> tuple[int, int, int, int]:
    """Its left, top, width and height in screen pixels. Views that meet still do."""
    edges = (view.x, view.y, view.x + view.width, view.y + view.height)
    left, top, right, bottom = [round(edge * scale) for edge in edges]
    return left, top, right - left, bottom - top


class Projection:
    """The view `lag` of the way back to its `last` state, with `scale` screen pixels to one of its own."""

    def __init__(self, view: Any, last: Any, lag: float, scale: float) -> None:
        jump = longest_glide(view)
        if not (abs(view.left - last.left) <= jump and abs(view.top - last.top) <= jump):
            last = view
        self.left: float = view.left + (last.left - view.left) * lag
        self.top: float = view.top + (last.top - view.top) * lag
        self.zoom: float = view.zoom + (last.zoom - view.zoom) * lag
        self.angle: float = view.angle + ((last.angle - view.angle + 180) % 360 - 180) * lag
        self.scale = scale
        # How much of `left` and `top` comes of zooming, and is no movement for Parallax to share.
        share: float = (1.0 - 1.0 / self.zoom) / 2.0 if self.zoom > 0.0 else 0.0
        self.inset_x: float = view.width * share
        self.inset_y: float = view.height * share
        self.snaps = False

    def aim(self, batch: Batch, hud: bool, parallax: Parallax | None) -> cython.int:
        """Makes the batch look through the camera as one entity sees it.

        It `snaps` if poses are to be rounded to screen pixels as the view is, so that what the camera follows
        holds still. Unless a world's pixel is a whole number of them, that would part neighbours.
        """
        left: float = 0.0 if hud else self.left
        top: float = 0.0 if hud else self.top
        if parallax is not None and not hud:
            left = self.inset_x + (left - self.inset_x) * parallax.x
            top = self.inset_y + (top - self.inset_y) * parallax.y
        scale: float = self.scale if hud else self.scale * self.zoom
        if left != batch.corner_x or top != batch.corner_y or scale != batch.scale:
            batch.look(left, top, scale)
        self.snaps = batch.whole_pixels and batch.scale == floor(batch.scale)
        return 0
