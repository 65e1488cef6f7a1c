"""What a game's own functions draw with."""

from array import array
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, get_args

import cython

from ecsgame.core.kinds import (
    Align,
    Color,
    EntityId,
    FileName,
    ImageName,
    NonNegative,
    Positive,
    Proportion,
    VerticalAlign,
)
from ecsgame.core.pictures import as_image_name
from ecsgame.core.points import PointLike
from ecsgame.errors import InvalidValueError, require_choice
from ecsgame.geometry.vec import Vec
from ecsgame.render import curves
from ecsgame.render.batch import packed
from ecsgame.render.frame import BLENDS, Blend, blend_number
from ecsgame.render.images import region_of
from ecsgame.render.lines import Style
from ecsgame.render.strokes import stroke
from ecsgame.render.trapezoids import fill_polygon

if TYPE_CHECKING:
    from PIL.Image import Image

if not cython.compiled:
    from math import cos, fabs, sin

    from ecsgame.render.batch import Batch, faded

Degrees = float
Direction = Literal["down", "right", "radial"]

_WHITE = 0xFFFFFFFF


class Canvas:
    """Given to a function that draws. What is drawn later is on top, and lasts for one frame.

    Points are in the world, or on the screen for the HUD. Angles are degrees clockwise. A shape takes a
    `fill`, an `outline` or both, and with neither it is filled white.
    """

    def __init__(self, world: Any, batch: Any, poses: Any) -> None:
        self._world = world
        self._batch = batch
        self._poses = poses

    @property
    def area(self) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of what is in sight."""
        batch: Batch = self._batch
        return batch.left, batch.top, batch.right, batch.bottom

    @property
    def blend(self) -> Blend:
        """How what is drawn from now on mixes with what is beneath. Each function starts with "normal"."""
        batch: Batch = self._batch
        return BLENDS[batch.blend]

    @blend.setter
    def blend(self, blend: Blend) -> None:
        self._batch.blend = blend_number(blend)

    def position(self, entity: EntityId) -> Vec:
        """Where the entity is shown in this frame, which is between its places at two ticks."""
        self._world.components(entity)  # refuses one that does not exist
        x, y, _ = self._poses.of(entity)
        return Vec(x, y)

    def angle(self, entity: EntityId) -> Degrees:
        """How the entity is turned in this frame."""
        self._world.components(entity)
        return float(self._poses.of(entity)[2])

    def line(
        self, start: PointLike, end: PointLike, *, color: Color = "white", thickness: NonNegative = 1
    ) -> None:
        """A line with round ends."""
        batch: Batch = self._batch
        x1, y1 = _point("start", start)
        x2, y2 = _point("end", end)
        batch.line(x1, y1, x2, y2, _length("thickness", thickness), _color("color", color), 0, 0.0)

    def polyline(
        self, points: Iterable[PointLike], *, color: Color = "white", thickness: NonNegative = 1
    ) -> None:
        """A line through each of the points in turn."""
        numbers, width, ink = _numbers(points), _length("thickness", thickness), _color("color", color)
        if numbers:
            stroke(self._batch, numbers, array("d", [width]), array("I", [ink]))

    def circle(
        self,
        center: PointLike,
        radius: NonNegative,
        *,
        fill: Color | None = None,
        outline: Color | None = None,
        thickness: NonNegative = 1,
    ) -> None:
        """Its outline lies inside its edge, as that of an ellipse and a box does."""
        batch: Batch = self._batch
        x, y = _point("center", center)
        inside, edge = _paint(fill, outline)
        batch.circle(x, y, _length("radius", radius), inside, edge, _length("thickness", thickness))

    def ellipse(
        self,
        center: PointLike,
        size: PointLike,
        *,
        fill: Color | None = None,
        outline: Color | None = None,
        thickness: NonNegative = 1,
        angle: Degrees = 0,
    ) -> None:
        """`size` is its whole width and height."""
        x, y = _point("center", center)
        width, height = _size(size)
        inside, edge = _paint(fill, outline)
        rim, turn = _length("thickness", thickness), _number("angle", angle)
        curves.ellipse(self._batch, x, y, width, height, turn, inside, edge, rim)

    def arc(
        self,
        center: PointLike,
        radius: NonNegative,
        start: Degrees,
        end: Degrees,
        *,
        color: Color | None = None,
        thickness: NonNegative = 1,
        fill: Color | None = None,
    ) -> None:
        """Part of a circle between two angles, where 0 is to the right. `fill` makes a pie slice."""
        x, y = _point("center", center)
        sweep = (x, y, _length("radius", radius), _number("start", start), _number("end", end))
        width = _length("thickness", thickness)
        if fill is not None:
            curves.arc(self._batch, *sweep, _color("fill", fill), 0.0)
        if (color is not None or fill is None) and width > 0.0:
            curves.arc(self._batch, *sweep, _WHITE if color is None else _color("color", color), width)

    def box(
        self,
        center: PointLike,
        size: PointLike,
        *,
        fill: Color | None = None,
        outline: Color | None = None,
        thickness: NonNegative = 1,
        corner_radius: NonNegative = 0,
        angle: Degrees = 0,
    ) -> None:
        """A rectangle of a width and height."""
        batch: Batch = self._batch
        x, y = _point("center", center)
        width, height = _size(size)
        inside, edge = _paint(fill, outline)
        rim, radius = _length("thickness", thickness), _length("corner_radius", corner_radius)
        turn: float = _number("angle", angle)
        batch.seamless = turn == 0.0 and radius == 0.0 and inside >> 24 == 255
        batch.box(x, y, width, height, inside, edge, rim, radius, turn)
        batch.seamless = False

    def polygon(
        self,
        points: Iterable[PointLike],
        *,
        fill: Color | None = None,
        outline: Color | None = None,
        thickness: NonNegative = 1,
        at: PointLike = (0, 0),
        angle: Degrees = 0,
        colors: Iterable[Color] | None = None,
    ) -> None:
        """Any polygon, turned by `angle` and then moved to `at`. Its outline lies along its edge.

        In place of a `fill`, a convex one may blend `colors`, one for each point.
        """
        numbers, width = _numbers(points), _length("thickness", thickness)
        inside, edge = _paint(fill, outline)
        if len(numbers) < 6:
            raise InvalidValueError(f"a polygon has at least 3 points, not {len(numbers) // 2}.")
        x, y = _point("at", at)
        _move(numbers, x, y, _number("angle", angle))
        if colors is not None:
            inks = [] if isinstance(colors, str) else [_color("each of colors", color) for color in colors]
            if 2 * len(inks) != len(numbers) or fill is not None:
                raise InvalidValueError("a polygon has a fill, or a list of colors with one for each point.")
            if not curves.fan(self._batch, numbers, inks):
                raise InvalidValueError("a polygon with colors must be convex. Draw this one in parts.")
        elif inside:
            fill_polygon(self._batch, numbers, inside)
        if edge:
            middle = array("d", [(numbers[0] + numbers[2]) / 2, (numbers[1] + numbers[3]) / 2])
            loop = middle + numbers[2:] + numbers[:2] + middle
            stroke(self._batch, loop, array("d", [width]), array("I", [edge]), True)

    def gradient(
        self, center: PointLike, size: PointLike, colors: Iterable[Color], *, direction: Direction = "down"
    ) -> None:
        """A box that passes evenly through the colours. "radial" is an ellipse, from the middle out."""
        require_choice("a gradient's direction", direction, get_args(Direction))
        stops = [] if isinstance(colors, str) else [_color("each of colors", color) for color in colors]
        if len(stops) < 2:
            raise InvalidValueError(f"a gradient has a list of at least 2 colours, not {colors!r}.")
        x, y = _point("center", center)
        width, height = _size(size)
        curves.gradient(self._batch, x, y, width, height, stops, direction)

    def image(
        self,
        image: "ImageName | Image | Any",
        center: PointLike,
        *,
        size: PointLike | None = None,
        scale: NonNegative = 1,
        angle: Degrees = 0,
        tint: Color = "white",
        alpha: Proportion = 1,
        frame: Iterable[int] | None = None,
        flip_x: bool = False,
        flip_y: bool = False,
        pixel_art: bool | None = None,
    ) -> None:
        """A file, a Picture, a Pillow image or an array, as a Sprite draws it.

        `frame` is the left, top, width and height of a part of it.
        """
        batch: Batch = self._batch
        region = region_of(batch, self._world.assets, as_image_name(image))
        if frame is not None:
            region = region.part(*_frame(frame))
        x, y = _point("center", center)
        width, height = (region.width, region.height) if size is None else _size(size)
        factor: float = _length("scale", scale)
        width, height = width * (-factor if flip_x else factor), height * (-factor if flip_y else factor)
        color, turn = faded(_color("tint", tint), _number("alpha", alpha)), _number("angle", angle)
        batch.pixel_art = batch.whole_pixels if pixel_art is None else pixel_art
        batch.image(region, x, y, width, height, turn, color)
        batch.pixel_art = batch.whole_pixels

    def text(
        self,
        text: object,
        at: PointLike,
        *,
        size: Positive = 20,
        color: Color = "white",
        align: Align = "center",
        valign: VerticalAlign = "center",
        bold: bool = False,
        outline: Color | None = None,
        wrap: Positive | None = None,
        font: FileName | None = None,
        angle: Degrees = 0,
    ) -> None:
        """Draws `str(text)` as a Text would, but just as it is: braces and brackets mean nothing."""
        require_choice("a text's align", align, get_args(Align))
        require_choice("a text's valign", valign, get_args(VerticalAlign))
        x, y = _point("at", at)
        width = None if wrap is None else _length("wrap", wrap)
        file = self._world.assets.find(font) if font else None
        style = Style(_length("size", size), align, valign, bool(bold), width, file)
        edge = 0 if outline is None else _color("outline", outline)
        self._batch.text(str(text), x, y, style, _color("color", color), edge, _number("angle", angle))


def _number(name: Any, value: Any) -> float:
    try:
        number: float = value + 0.0
    except TypeError:
        raise TypeError(f"{name} is a number, not {value!r}") from None
    return number


def _length(name: Any, value: Any) -> float:
    """One below 0 draws nothing, since a bar that shrinks is apt to overshoot."""
    length: float = _number(name, value)
    return length if length > 0.0 else 0.0


def _point(name: Any, value: Any) -> Any:
    try:
        x, y = value
        return x + 0.0, y + 0.0
    except (TypeError, ValueError):
        raise TypeError(
            f"{name} is two numbers, such as (x, y), a Vec or a Position, not {value!r}"
        ) from None


def _size(value: Any) -> Any:
    width, height = _point("size", value)
    return _length("size", width), _length("size", height)


def _frame(value: Any) -> Any:
    parts = tuple(value) if isinstance(value, Iterable) else ()
    if len(parts) != 4 or not all(hasattr(part, "__index__") for part in parts):
        raise TypeError(f"frame is four whole numbers (left, top, width, height), not {value!r}")
    return parts


def _color(name: Any, value: Any) -> Any:
    try:
        return packed(value if isinstance(value, str) else tuple(value))
    except TypeError:
        raise TypeError(f'{name} is a colour such as "gold" or (255, 215, 0), not {value!r}') from None


def _paint(fill: Any, outline: Any) -> Any:
    if outline is None:
        return _WHITE if fill is None else _color("fill", fill), 0
    return 0 if fill is None else _color("fill", fill), _color("outline", outline)


def _numbers(points: Any) -> Any:
    """x and y by turns."""
    if not isinstance(points, Iterable):
        raise TypeError(f"points is a list of (x, y), not {points!r}")
    numbers: list[Any] = []
    for point in points:
        numbers += _point("each of points", point)
    return array("d", numbers)


def _move(numbers: Any, x: float, y: float, angle: float) -> Any:
    index: cython.Py_ssize_t
    radians: float = angle * 0.017453292519943295 if fabs(angle) < 1e12 else 0.0
    cosine: float = cos(radians)
    sine: float = sin(radians)
    for index in range(0, len(numbers), 2):
        across: float = numbers[index]
        down: float = numbers[index + 1]
        numbers[index] = x + cosine * across - sine * down
        numbers[index + 1] = y + sine * across + cosine * down
