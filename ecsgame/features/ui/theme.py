"""The look that all of a game's interface shares."""

from dataclasses import dataclass, fields, replace
from typing import Any

from ecsgame.core.colors import rgba
from ecsgame.core.kinds import Color, Count, FileName, ImageName, NonNegative, Positive, SoundName

# Pixels. A Menu or a lone Button has larger text than a panel, in this proportion to the theme's.
MENU_SIZE = 26.0
INK = "#141829"
RIM = "#ffffff38"
BRIGHT_RIM = "#ffffffb0"
TRACK = "#00000070"
DISABLED_ALPHA = 0.4
# Of 255. An accent brighter than this takes dark letters.
BRIGHT = 140


@dataclass(frozen=True, kw_only=True)
class Theme:
    """Text is `size` pixels high, in `color` and `font`, and all else grows with it.

    `panel` is the colour of panels, `fill` that of controls, and `accent` that of highlights and titles.
    `roundness` multiplies the radius of corners. `panel_image` and `button_image` replace the plain shapes,
    with a border of `nine_slice` pixels that is not stretched. `sound` is played on choosing.
    """

    size: Positive = 20.0
    color: Color = "#e8ecf8"
    panel: Color = "#11162b"
    fill: Color = "#1c2340e0"
    accent: Color = "#ffc93c"
    roundness: NonNegative = 1.0
    font: FileName | None = None
    sound: SoundName | None = None
    panel_image: ImageName | None = None
    button_image: ImageName | None = None
    nine_slice: Count = 8


DEFAULTS = {field.name: field.default for field in fields(Theme)}


def overlay(theme: Theme, source: object) -> Theme:
    """`theme`, with each like-named field of `source` that is not at its own default."""
    changes: dict[str, Any] = {
        name: value
        for name in DEFAULTS
        if (value := getattr(source, name, None)) != getattr(type(source), name, None)
    }
    return replace(theme, **changes) if changes else theme


def is_bright(color: Color) -> bool:
    red, green, blue, _ = rgba(color)
    return 0.299 * red + 0.587 * green + 0.114 * blue > BRIGHT


def ink_on(color: Color) -> Color:
    return INK if is_bright(color) else "white"
