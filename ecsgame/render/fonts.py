"""Finding a font for each character. The default ships inside Pillow, so it is the same everywhere."""

import logging
import os
import shutil
import subprocess
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from PIL import ImageFont
from PIL.ImageFont import FreeTypeFont

from ecsgame.errors import InvalidValueError

# Pixels. Widths are measured at this size and scaled, so that text is laid out alike at every window scale.
MEASURING_SIZE = 512

# Where fontconfig cannot be asked: files that come with Windows, macOS and most Linux systems, best first.
USUAL_FALLBACKS = (
    *("segoeui.ttf", "Helvetica.ttc", "DejaVuSans.ttf", "seguisym.ttf", "Apple Symbols.ttf"),
    *("msyh.ttc", "YuGothM.ttc", "malgun.ttf", "Nirmala.ttc", "Nirmala.ttf", "LeelawUI.ttf"),
    *("Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc", "Arial Unicode.ttf"),
    *("NotoSansCJK-Regular.ttc", "wqy-microhei.ttc"),
)

# No font has a glyph for this code point, so it shows what a font draws in place of a missing one.
NONCHARACTER = "\uffff"


class Face:
    """One font, at any size."""

    def __init__(self, font: FreeTypeFont) -> None:
        self.sized = lru_cache(maxsize=32)(font.font_variant)
        self.has = cache(self._has)
        self.advance = lru_cache(maxsize=1 << 14)(self._advance)
        self._missing = self._picture(NONCHARACTER)

    def _picture(self, character: str) -> tuple[object, bytes]:
        mask = self.sized(size=24).getmask(character)
        return mask.size, bytes(mask)

    def _has(self, character: str) -> bool:
        return is_blank(character) or self._picture(character) != self._missing

    def _advance(self, piece: str, following: str) -> float:
        """The width of `piece`, with its kerning against what follows, as a share of the size."""
        font = self.sized(size=MEASURING_SIZE)
        return (font.getlength(piece + following) - font.getlength(following)) / MEASURING_SIZE


def is_blank(character: str) -> bool:
    """Whether it is a space, or only steers how its neighbours are drawn."""
    return (
        unicodedata.category(character) in ("Zs", "Zl", "Zp", "Cc", "Cf") or "\ufe00" <= character <= "\ufe0f"
    )


@cache
def default_face() -> Face:
    font = ImageFont.load_default(MEASURING_SIZE)
    assert isinstance(font, FreeTypeFont)
    return Face(font)


@lru_cache(maxsize=32)
def open_face(path: Path) -> Face:
    """A game's own font."""
    try:
        return Face(ImageFont.truetype(path, MEASURING_SIZE))
    except (OSError, ValueError):
        raise InvalidValueError(f"{path}: not a scalable font. Use a .ttf or .otf file.") from None


class Fallbacks:
    """The installed fonts, opened as characters call for them."""

    def __init__(self) -> None:
        self.face_for = cache(self._face_for)
        self._used: list[Face] = []
        self._warned = False

    def _face_for(self, character: str) -> Face | None:
        """A font that has the character. If none does, one warning says what to install."""
        for face in self._used:
            if face.has(character):
                return face
        for file, index in _candidates(character):
            installed = _installed(file, index)
            if installed and installed.has(character):
                self._used.append(installed)
                return installed
        if not self._warned:
            self._warned = True
            logging.getLogger("ecsgame").warning(
                "No installed font has %r (U+%04X). Install one that does, or give the Text a `font` file. "
                "On Debian and Ubuntu: sudo apt install fonts-noto-core fonts-noto-cjk fonts-symbola",
                character,
                ord(character),
            )
        return None


@cache
def fallbacks() -> Fallbacks:
    return Fallbacks()


def _candidates(character: str) -> Iterator[tuple[str, int]]:
    """Font files, each with the number of a font within it."""
    if program := shutil.which("fc-match"):
        pattern = f"sans-serif:color=false:scalable=true:charset={ord(character):x}"
        answer = subprocess.run([program, "-f", "%{index} %{file}", pattern], capture_output=True).stdout
        index, _, file = os.fsdecode(answer).partition(" ")
        if index.isdigit():
            yield file, int(index)
    for name in USUAL_FALLBACKS:
        yield name, 0


@cache
def _installed(file: str, index: int) -> Face | None:
    try:
        return Face(ImageFont.truetype(file, MEASURING_SIZE, index))
    except (OSError, ValueError):
        return None
