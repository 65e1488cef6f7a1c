"""How an entity looks."""

from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Literal, get_args

import cython

from ecsgame.core.kinds import (
    Align,
    Color,
    Count,
    FileName,
    ImageName,
    LiveText,
    NonNegative,
    Point,
    Positive,
    Proportion,
    VerticalAlign,
)
from ecsgame.core.pictures import as_image_name
from ecsgame.errors import require_choice
from ecsgame.formats.markup import parse_markup
from ecsgame.geometry.shapes import Shape
from ecsgame.render.frame import BLENDS, Blend

if TYPE_CHECKING:
    from typing import final as no_gc  # pyright loses a class's type under Cython's
else:
    from cython import no_gc

Repeat = Literal["both", "x", "y", "none"]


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


@no_gc
@cython.cclass
@dataclass
class Sprite:
    """Draws `image`, or one `frame` of it, centred on the Position and turned by the Rotation.

    `tint` multiplies its colours and `alpha` its opacity. `size` stretches it to a width and height in
    pixels, and `scale` multiplies that, as `scale_x` and `scale_y` do along one axis. `flip_x` and `flip_y`
    mirror it. `offset` moves it that many pixels from the Position, and is scaled, flipped and turned with
    it.

    `nine_slice` is the border that `size` does not stretch: pixels, or left, top, right and bottom. `blend`
    is how it mixes with what is beneath. `flash` whitens it. `pixel_art` replaces the game's setting.
    """

    image: ImageName
    if not cython.compiled:
        _: KW_ONLY
    frame: Frame | None = None
    tint: Color = "white"
    alpha: Proportion = 1.0
    scale: NonNegative = 1.0
    size: Point | None = None
    offset: Point | None = None
    flip_x: bool = False
    flip_y: bool = False
    scale_x: float = 1.0
    scale_y: float = 1.0
    nine_slice: Count | tuple[Count, Count, Count, Count] | None = None
    blend: Blend = "normal"
    flash: Proportion = 0.0
    pixel_art: bool | None = None

    def __cinit__(self, image: object = None, **options: object) -> None:
        """Keeps the options keyword-only when compiled, where KW_ONLY is not understood."""

    def __post_init__(self) -> None:
        if type(self.image) is not str:
            self.image = as_image_name(self.image)
        if self.blend != "normal":
            require_choice("Sprite blend", self.blend, BLENDS)


@no_gc
@cython.cclass
@dataclass
class Figure:
    """Draws `shape`, or else the collider's shape, with a `fill` and an `outline` `thickness` pixels wide.

    With neither colour it is filled white. The outline lies inside the edge. A segment of no radius is a
    line `thickness` pixels wide. `corner_radius` rounds a box by that many pixels. `alpha` multiplies its
    opacity and `scale` its size. `blend` and `flash` are as for a Sprite.
    """

    shape: Shape | None = None
    if not cython.compiled:
        _: KW_ONLY
    fill: Color | None = None
    outline: Color | None = None
    thickness: NonNegative = 2.0
    corner_radius: NonNegative = 0.0
    alpha: Proportion = 1.0
    scale: NonNegative = 1.0
    blend: Blend = "normal"
    flash: Proportion = 0.0
    # A text level sets it, so that no line shows between the figures of its cells.
    seamless: bool = field(default=False, init=False, repr=False, compare=False)

    def __cinit__(self, shape: object = None, **options: object) -> None:
        """Keeps the options keyword-only when compiled, where KW_ONLY is not understood."""

    def __post_init__(self) -> None:
        if self.blend != "normal":
            require_choice("Figure blend", self.blend, BLENDS)


@dataclass
class Text:
    """Draws `text`, `size` pixels high, in a `color`. Each `{expression}` in it shows its current value.

    `align` and `valign` say which part of it lies at the Position, and `offset` moves it that many pixels.
    Lines wider than `wrap` pixels are broken. `bold` thickens the letters, `outline` is a colour drawn
    around them, and `alpha` multiplies their opacity. `font` is a .ttf or .otf file, or a bitmap .fnt.

    With `markup`, it may hold `[b]bold[/b]`, `[color=gold]colour[/color]` and `[icon=coin.png]`.
    `reveal` is the share of its characters that are drawn: tween it from 0 to 1 for a typewriter.
    Without `translate`, the game's table of translations leaves it alone.
    """

    text: LiveText
    _: KW_ONLY
    size: Positive = 20.0
    color: Color = "white"
    align: Align = "center"
    valign: VerticalAlign = "center"
    offset: Point = (0, 0)
    wrap: Positive | None = None
    bold: bool = False
    outline: Color | None = None
    alpha: Proportion = 1.0
    font: FileName | None = None
    markup: bool = False
    reveal: Proportion = 1.0
    translate: bool = True

    def __post_init__(self) -> None:
        require_choice("Text align", self.align, get_args(Align))
        require_choice("Text valign", self.valign, get_args(VerticalAlign))
        if self.markup:
            parse_markup(self.text)


@dataclass
class Background:
    """Fills the view with copies of `image`. Give the entity a Velocity to scroll it.

    The Position is the top left of one copy, and `repeat` names the axes along which there are more.
    `scale` multiplies its size, `tint` its colours and `alpha` its opacity. `blend` and `pixel_art` are as
    for a Sprite.
    """

    image: ImageName
    _: KW_ONLY
    repeat: Repeat = "both"
    scale: Positive = 1.0
    tint: Color = "white"
    alpha: Proportion = 1.0
    blend: Blend = "normal"
    pixel_art: bool | None = None

    def __post_init__(self) -> None:
        self.image = as_image_name(self.image)
        require_choice("Background blend", self.blend, BLENDS)
        require_choice("Background repeat", self.repeat, get_args(Repeat))
