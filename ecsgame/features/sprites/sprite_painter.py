"""Drawing Sprite components."""

from typing import Any

import cython

from ecsgame.render.batch import packed
from ecsgame.render.images import load_image

if cython.compiled:
    from cython import cast
else:
    from typing import cast  # type: ignore[assignment]  # several times quicker than Cython's stand-in

if not cython.compiled:
    from math import cos, fabs, sin

    from ecsgame.features.sprites.components import Sprite
    from ecsgame.render.atlas import Region
    from ecsgame.render.batch import Batch, faded
    from ecsgame.render.painter import Painter

# A game that makes new Frame objects or tints as it runs must not fill memory with them.
MOST_KEPT = 1 << 16


class Cutout:
    """An image or a frame of one. Its centre lies (x, y) from that of the whole, untrimmed picture."""

    def __init__(self, image: Region, frame: Any) -> None:
        self.frame = frame
        self.region = image
        self.rotated = False
        self.width: float = image.width
        self.height: float = image.height
        self.x = self.y = 0.0
        if frame is not None:
            self.rotated = bool(frame.rotated)
            self.width, self.height = frame.width, frame.height
            if self.rotated:
                self.region = image.part(frame.x, frame.y, frame.height, frame.width)
            else:
                self.region = image.part(frame.x, frame.y, frame.width, frame.height)
        self.whole_width = self.width
        self.whole_height = self.height
        if frame is not None and frame.size is not None:
            whole_width, whole_height = frame.size
            self.whole_width, self.whole_height = max(whole_width, 1), max(whole_height, 1)
        if frame is not None:
            left, top = frame.offset
            self.x = left + 0.5 * (self.width - self.whole_width)
            self.y = top + 0.5 * (self.height - self.whole_height)


class SpritePainter(Painter):
    """Neighbours in the draw order mostly look alike, so the last image and tint are kept at hand."""

    def __init__(self, world: Any, batch: Batch) -> None:
        Painter.__init__(self, world, batch, Sprite)
        self.cutouts: dict[Any, Cutout] = {}
        self.colors: dict[Any, int] = {}
        self.image: object = self.cutouts  # not anything that a sprite holds
        self.tint: object = self.cutouts
        self.color = 0

    def paint(self, entity: Any, drawing: Any, companion: Any, x: float, y: float, angle: float) -> Any:
        width: float
        height: float
        sprite: Sprite = drawing
        self.last: Sprite = sprite
        if sprite.image is not self.image or sprite.frame is not self.cutout.frame:
            self.cutout: Cutout = self._cutout(sprite.image, sprite.frame)
            self.image = sprite.image
        if sprite.tint is not self.tint:
            self.color = self._color(sprite.tint)
            self.tint = sprite.tint
        cutout: Cutout = self.cutout
        scale_x: float = -sprite.scale if sprite.flip_x else sprite.scale
        scale_y: float = -sprite.scale if sprite.flip_y else sprite.scale
        across: float = 0.0
        down: float = 0.0
        if sprite.offset is not None:
            across, down = sprite.offset
            across, down = across * scale_x, down * scale_y
        if sprite.size is not None:
            width, height = sprite.size
            scale_x *= width / cutout.whole_width
            scale_y *= height / cutout.whole_height
        across += cutout.x * scale_x
        down += cutout.y * scale_y
        if (across != 0.0 or down != 0.0) and fabs(angle) < 1e12:
            radians: float = angle * 0.017453292519943295
            x += cos(radians) * across - sin(radians) * down
            y += sin(radians) * across + cos(radians) * down
        color: cython.uint = self.color if sprite.alpha >= 1.0 else faded(self.color, sprite.alpha)
        width = cutout.width * scale_x
        height = cutout.height * scale_y
        if cutout.rotated:
            self.batch.image(cutout.region, x, y, height, width, angle - 90.0, color)
        else:
            self.batch.image(cutout.region, x, y, width, height, angle, color)

    def end_of_likeness(
        self, drawings: list[Any], companions: list[Any], start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        row: cython.Py_ssize_t
        last: Sprite = self.last
        for row in range(start, end):
            if (
                drawings[row] is not last
                and drawings[row] is not None
                and not (
                    cast(Sprite, drawings[row]).image is last.image
                    and cast(Sprite, drawings[row]).frame is last.frame
                    and cast(Sprite, drawings[row]).tint is last.tint
                    and cast(Sprite, drawings[row]).alpha == last.alpha
                    and cast(Sprite, drawings[row]).scale == last.scale
                    and cast(Sprite, drawings[row]).size is last.size
                    and cast(Sprite, drawings[row]).offset is last.offset
                    and cast(Sprite, drawings[row]).flip_x == last.flip_x
                    and cast(Sprite, drawings[row]).flip_y == last.flip_y
                )
            ):
                return row
        return end

    def _color(self, tint: Any) -> Any:
        """`packed` remembers colours too, but a call to it costs a fifth of drawing a sprite."""
        color = self.colors.get(tint)
        if color is None:
            if len(self.colors) >= MOST_KEPT:
                self.colors.clear()
            color = self.colors[tint] = packed(tint)
        return color

    def _cutout(self, image: Any, frame: Any) -> Cutout:
        # Hashing a Frame is slow. Its id will do, because its cutout keeps it alive.
        key = image if frame is None else (image, id(frame))
        cutout = self.cutouts.get(key)
        if cutout is None:
            if len(self.cutouts) >= MOST_KEPT:
                self.cutouts.clear()
            cutout = Cutout(self.batch.atlas.region(load_image(self.world.assets, image)), frame)
            self.cutouts[key] = cutout
        return cutout
