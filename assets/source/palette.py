"""The colours that every picture shares."""

from typing import NamedTuple


class Ramp(NamedTuple):
    """One material as it looks in the light, in the open and in the shade."""

    light: str
    base: str
    dark: str


INK = "#171433"

WHITE = Ramp("#ffffff", "#e4ebf8", "#9fadd0")
STEEL = Ramp("#aab4d6", "#69729c", "#3d4268")
NIGHT = Ramp("#545089", "#34305f", "#201d42")
BLUE = Ramp("#8cc8ff", "#3f8cf2", "#2b50b8")
CYAN = Ramp("#d9fdff", "#56e1f5", "#1c93c9")
GREEN = Ramp("#c9f77e", "#6fd04f", "#2f9450")
GOLD = Ramp("#fff5b0", "#ffcf3f", "#e08a1e")
ORANGE = Ramp("#ffcb85", "#ff8f3d", "#c9502a")
RED = Ramp("#ffa39a", "#f5505f", "#ab2652")
PINK = Ramp("#ffd4f0", "#ff6ec2", "#c02f93")
VIOLET = Ramp("#d0aeff", "#9566ec", "#5a39ab")
WOOD = Ramp("#f3c584", "#cf9152", "#925a38")

# Without a hue, so that a tint comes out as the colour that was asked for.
CHALK = Ramp("#ffffff", "#e9e9e9", "#a8a8a8")


class Theme(NamedTuple):
    """The materials of one landscape."""

    turf: Ramp
    soil: Ramp
    leaves: Ramp
    bloom: Ramp


MEADOW = Theme(
    turf=GREEN,
    soil=Ramp("#d39a68", "#a96c48", "#7a4639"),
    leaves=Ramp("#9be36d", "#47b058", "#237650"),
    bloom=RED,
)
FROST = Theme(
    turf=Ramp("#ffffff", "#e0efff", "#96b4e8"),
    soil=Ramp("#9db2d9", "#6a7fb3", "#485389"),
    leaves=Ramp("#f0faff", "#3f9aa6", "#27597f"),
    bloom=CYAN,
)
CAVE = Theme(
    turf=Ramp("#b5ecc4", "#5fb596", "#37766f"),
    soil=Ramp("#b8a7b8", "#8a7a92", "#5d5070"),
    leaves=Ramp("#9fe3c0", "#4a9c86", "#2b6362"),
    bloom=CYAN,
)
