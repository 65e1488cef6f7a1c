"""Drawing Sprite components."""

from array import array
from typing import Any

import cython

from ecsgame.core.faults import BAD_DATA
from ecsgame.core.scalars import plain
from ecsgame.features.sprites.nine_slice import draw_slices
from ecsgame.render.batch import packed
from ecsgame.render.frame import blend_number
from ecsgame.render.images import no_image, region_of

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
    from ecsgame.render.prefetch import prefetch_row

    _SPRITE_BYTES = 0

    def same_from_scale(drawings: list[Any], row: int, b: Sprite) -> bool:
        """Whether `scale` and the fields after it are the same. Compiled, it compares their bytes."""
        a: Sprite = drawings[row]
        return (
            a.scale == b.scale
            and a.size is b.size
            and a.offset is b.offset
            and a.flip_x == b.flip_x
            and a.flip_y == b.flip_y
            and a.scale_x == b.scale_x
            and a.scale_y == b.scale_y
            and a.nine_slice is b.nine_slice
            and a.blend is b.blend
            and a.flash == b.flash
            and a.pixel_art is b.pixel_art
        )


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
    """Neighbours in the draw order mostly look alike, so the last image and tint are kept at hand.

    `row_colors` holds what each of `row_tints` was last found to be, by row.
    """

    row_colors: Any

    def __init__(self, world: Any, batch: Batch) -> None:
        Painter.__init__(self, world, batch, Sprite)
        self.cutouts: dict[Any, Cutout] = {}
        self.colors: dict[Any, int] = {}
        self.row_tints: list[Any] = []
        self.tint: object = self.cutouts  # not anything that a sprite holds
        self.color = 0
        self.begin_frame()

    def begin_frame(self) -> None:
        self.picture_cutouts: dict[Any, Cutout] = {}
        self.image: object = self.cutouts

    def paint(self, entity: Any, drawing: Any, companion: Any, x: float, y: float, angle: float) -> Any:
        width: float
        height: float
        sprite: Sprite = drawing
        self.last: Sprite = sprite
        if sprite.image is not self.image or sprite.frame is not self.cutout.frame:
            self.cutout: Cutout = self._cutout(sprite.image, sprite.frame)
            self.image = sprite.image
        if sprite.tint is not self.tint:
            tint: object = sprite.tint
            self.color = self._color(tint)
            self.tint = self.cutouts if type(tint) is list else tint  # a list may be edited
        cutout: Cutout = self.cutout
        scale_x: float = (-sprite.scale if sprite.flip_x else sprite.scale) * sprite.scale_x
        scale_y: float = (-sprite.scale if sprite.flip_y else sprite.scale) * sprite.scale_y
        across: float = 0.0
        down: float = 0.0
        if sprite.offset is not None:
            across, down = sprite.offset
            across, down = across * scale_x, down * scale_y
        stretch_x: float = scale_x
        stretch_y: float = scale_y
        if sprite.size is not None:
            width, height = sprite.size
            stretch_x *= width / cutout.whole_width
            stretch_y *= height / cutout.whole_height
        self.batch.stand_on(y + down + 0.5 * cutout.whole_height * fabs(stretch_y))
        across += cutout.x * stretch_x
        down += cutout.y * stretch_y
        if (across != 0.0 or down != 0.0) and fabs(angle) < 1e12:
            radians: float = angle * 0.017453292519943295
            x += cos(radians) * across - sin(radians) * down
            y += sin(radians) * across + cos(radians) * down
        self._set_paint(sprite)
        color: cython.uint = self.color if sprite.alpha >= 1.0 else faded(self.color, sprite.alpha)
        width = cutout.width * stretch_x
        height = cutout.height * stretch_y
        if sprite.nine_slice is not None:
            place = (x, y, width, height, angle)
            draw_slices(
                self.batch, cutout.region, cutout.rotated, sprite.nine_slice, place, (scale_x, scale_y), color
            )
        elif cutout.rotated:
            self.batch.image(cutout.region, x, y, height, width, angle - 90.0, color)
        else:
            self.batch.image(cutout.region, x, y, width, height, angle, color)

    def end_of_likeness(
        self, drawings: list[Any], companions: list[Any], start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        row: cython.Py_ssize_t
        last: Sprite = self.last
        self.tinted = False
        if last.nine_slice is not None:
            return start
        for row in range(start, end):
            prefetch_row(drawings, row + 24, _SPRITE_BYTES)
            if drawings[row] is None:
                continue
            if not _same_but_for_color(drawings, row, last):
                return row
            if (
                cast(Sprite, drawings[row]).tint is not last.tint
                or cast(Sprite, drawings[row]).alpha != last.alpha
            ):
                return self._end_of_tinted(drawings, start, end)
        return end

    def _end_of_tinted(
        self, drawings: list[Any], start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        row: cython.Py_ssize_t
        last: Sprite = self.last
        self.tinted = True
        if len(self.row_tints) < end:
            capacity = len(drawings) + len(drawings) // 16 + 64
            self.row_tints = [self.cutouts] * capacity
            self.row_colors = array("I", [0]) * capacity
            self.fills = array("I", [0]) * capacity
        tints: list[Any] = self.row_tints
        for row in range(start, end):
            prefetch_row(drawings, row + 24, _SPRITE_BYTES)
            if drawings[row] is None:
                continue
            if not _same_but_for_color(drawings, row, last):
                return row
            if cast(Sprite, drawings[row]).tint is not tints[row]:
                tint: object = cast(Sprite, drawings[row]).tint
                try:
                    self.row_colors[row] = self._color(tint)
                except BAD_DATA:
                    return row  # painting it will name its entity
                tints[row] = self.cutouts if type(tint) is list else tint
            alpha: float = cast(Sprite, drawings[row]).alpha
            self.fills[row] = self.row_colors[row] if alpha >= 1.0 else faded(self.row_colors[row], alpha)
        return end

    def _set_paint(self, sprite: Sprite) -> cython.int:
        if sprite.blend != "normal":
            self.batch.blend = blend_number(sprite.blend)
        if sprite.pixel_art is not None:
            self.batch.pixel_art = sprite.pixel_art
        self.batch.flash = faded(0xFFFFFFFF, sprite.flash) if sprite.flash != 0.0 else 0
        return 0

    def _color(self, tint: Any) -> Any:
        """`packed` remembers colours too, but a call to it costs a fifth of drawing a sprite."""
        if type(tint) is list:
            return packed(tint)
        color = self.colors.get(tint)
        if color is None:
            if len(self.colors) >= MOST_KEPT:
                self.colors.clear()
            color = self.colors[tint] = packed(tint)
        return color

    def _cutout(self, image: Any, frame: Any) -> Cutout:
        if not isinstance(image, str):
            image = plain(image)
            if not isinstance(image, str):
                raise no_image(image)
        cutouts: dict[Any, Cutout] = self.cutouts if type(image) is str else self.picture_cutouts
        # Hashing a Frame is slow. Its id will do, because its cutout keeps it alive.
        key = image if frame is None else (image, id(frame))
        cutout = cutouts.get(key)
        if cutout is None:
            if len(cutouts) >= MOST_KEPT:
                cutouts.clear()
            cutout = Cutout(region_of(self.batch, self.world.assets, image), frame)
            cutouts[key] = cutout
        return cutout


def _same_but_for_color(drawings: list[Any], row: cython.Py_ssize_t, last: Sprite) -> bool:
    """Casts count no references, and so write no memory."""
    return (
        cast(Sprite, drawings[row]).image is last.image
        and cast(Sprite, drawings[row]).frame is last.frame
        and same_from_scale(drawings, row, last)
    )
