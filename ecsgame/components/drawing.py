"""How an entity looks."""

from dataclasses import KW_ONLY, dataclass
from typing import Literal

from ecsgame.components.kinds import Color, ImageName, LiveText, NonNegative, Point, Positive, Proportion
from ecsgame.geometry.shapes import Shape


@dataclass(frozen=True)
class Frame:
    """A rectangle of an image, in pixels.

    A `rotated` frame is stored turned a quarter clockwise; `width` and `height` are its upright size.
    A trimmed frame lies `offset` pixels from the top left of an untrimmed picture of `size`.
    """

    x: int
    y: int
    width: int
    height: int
    _: KW_ONLY
    rotated: bool = False
    offset: Point = (0, 0)
    size: Point | None = None


@dataclass
class Sprite:
    """Draws `image`, or one `frame` of it, centred on the Position."""

    image: ImageName
    _: KW_ONLY
    frame: Frame | None = None
    tint: Color = "white"
    alpha: Proportion = 1.0
    scale: NonNegative = 1.0
    flip_x: bool = False
    flip_y: bool = False


@dataclass
class Figure:
    """Draws `shape`, or else the collider's shape, with a `fill` and an `outline` `thickness` pixels wide."""

    shape: Shape | None = None
    _: KW_ONLY
    fill: Color | None = None
    outline: Color | None = None
    thickness: NonNegative = 2.0
    alpha: Proportion = 1.0


@dataclass
class Text:
    """Draws `text`, `size` pixels high. Each `{expression}` in it shows its current value."""

    text: LiveText
    _: KW_ONLY
    size: Positive = 20.0
    color: Color = "white"
    align: Literal["left", "center", "right"] = "center"
    alpha: Proportion = 1.0


@dataclass
class Background:
    """Fills the view with copies of `image`. Give the entity a Velocity to scroll it."""

    image: ImageName


@dataclass
class Parallax:
    """How much of the camera's movement shows: 1 as usual, less for far away, 0 for none."""

    x: float = 1.0
    y: float = 1.0


@dataclass(frozen=True)
class Hud:
    """Fixes the entity to the screen, above everything else, wherever the camera is."""
