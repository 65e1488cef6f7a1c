"""What layout and drawing need of a typeface, whether it is made of outlines or of pictures."""

import unicodedata
from typing import NamedTuple

from PIL import Image

# Lengths are whole numbers of this many to the text's size, so they add up alike on every machine.
EM = 1 << 14
# Share of the text's size.
OUTLINE_WIDTH = 0.08


class Glyph(NamedTuple):
    """Shows the characters from `cluster` on. It is drawn (`right`, `up`) from the pen, and moves it on."""

    face: "Face"
    number: int
    cluster: int
    advance: int
    right: int = 0
    up: int = 0


class Run(NamedTuple):
    """Characters of one face, script and direction. An odd `level` runs from right to left."""

    start: int
    end: int
    face: "Face"
    script: str | None
    level: int


class Bitmap(NamedTuple):
    """Coverage ("L") or a picture ("RGBA"), with its top left in pixels from the pen."""

    image: Image.Image
    left: int
    top: int
    takes_color: bool = True


class Face:
    # Shares of the text's size. This baseline, below the top of a line, centres capitals and digits in it.
    line_height = 1.25
    baseline = 0.98
    #: Whether its glyphs can be placed between pixels.
    scalable = False

    def has(self, character: str) -> bool:
        raise NotImplementedError

    def shape(self, text: str, run: Run) -> list[Glyph]:
        """The glyphs of a run of `text`, from left to right."""
        indices = range(run.start, run.end)
        return [
            Glyph(self, ord(text[at]), at, self.advance(text[at], text[at + 1 : min(at + 2, run.end)]))
            for at in (reversed(indices) if run.level % 2 else indices)
            if not is_invisible(text[at])
        ]

    def advance(self, character: str, following: str) -> int:
        raise NotImplementedError

    def draw(self, number: int, pixels: float, shift: float, outline: bool) -> Bitmap | None:
        """A glyph or its outline, in text `pixels` high, `shift` of a pixel to the right. None if blank."""
        return None


class Estimate(Face):
    """Stands in for the installed fonts where widths must be the same on every machine. It errs wide."""

    def has(self, character: str) -> bool:
        return True

    def advance(self, character: str, following: str) -> int:
        if unicodedata.category(character) in ("Mn", "Me"):
            return 0
        is_wide = unicodedata.east_asian_width(character) in "WF" or unicodedata.category(character) == "So"
        return EM if is_wide else EM * 2 // 3


def is_invisible(character: str) -> bool:
    """Whether it only steers how its neighbours are drawn, as joiners and variation selectors do."""
    return unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f"
