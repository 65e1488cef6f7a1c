"""Bitmap fonts in AngelCode's BMFont format, as text or as XML."""

import html
import re
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from ecsgame.errors import InvalidValueError
from ecsgame.formats.files import MEGABYTE, locate, read_bytes, read_text
from ecsgame.formats.images import LARGEST_IMAGE, open_image

LARGEST_FILE = 32 * MEGABYTE
FIELD = re.compile(r"""(\w+)[ \t]*=[ \t]*("[^\n]*?"(?=[\s/>]|$)|'[^'\n]*'|[^\s<>]*)""")
RECORD = re.compile(rf"\b(info|common|page|char|kerning)((?:\s+{FIELD.pattern})+)", re.IGNORECASE)


class Character(NamedTuple):
    """A `box` of a page, drawn (`left`, `top`) from the pen at the top of the line."""

    page: int
    box: tuple[int, int, int, int]
    left: int
    top: int
    advance: int


class BitmapFont(NamedTuple):
    """In pixels. `base` is the baseline, below the top of a line. Characters go by code point."""

    size: int
    line_height: int
    base: int
    pages: dict[int, Image.Image]
    characters: dict[int, Character]
    kerning: dict[tuple[int, int], int]


class _Record:
    def __init__(self, path: Path, text: str, match: re.Match[str]) -> None:
        self._path, self._text, self._match = path, text, match
        self.kind = match[1].lower()
        self.fields = {name.lower(): value.strip("\"'") for name, value in FIELD.findall(match[2])}

    def number(self, name: str, default: str = "") -> int:
        value = self.fields.get(name.lower(), default).strip()
        if not re.fullmatch(r"[-+]?[0-9]{1,7}", value):
            raise self.error(f"needs a whole number for {name}.")
        return int(value)

    def pixels(self, name: str, default: str = "") -> int:
        if abs(number := self.number(name, default)) > LARGEST_IMAGE:
            raise self.error(f"has a {name} beyond the limit of {LARGEST_IMAGE} pixels.")
        return number

    def error(self, problem: str) -> InvalidValueError:
        line = self._text.count("\n", 0, self._match.start()) + 1
        return InvalidValueError(f"{self._path}:{line}: this {self.kind} {problem}")


def read_bitmap_font(path: Path) -> BitmapFont:
    if read_bytes(path, LARGEST_FILE).startswith(b"BMF"):
        raise InvalidValueError(f"{path}: a binary BMFont file. Export the font as text or XML.")
    text = read_text(path, LARGEST_FILE)
    records: dict[str, list[_Record]] = {kind: [] for kind in ("info", "common", "page", "char", "kerning")}
    for match in RECORD.finditer(text):
        records[match[1].lower()].append(_Record(path, text, match))
    for kind in ("common", "page", "char"):
        if not records[kind]:
            raise InvalidValueError(f"{path}: not a whole BMFont file. It has no {kind!r} line.")
    common = records["common"][0]
    line_height = common.pixels("lineHeight")
    if line_height < 1:
        raise common.error("needs a lineHeight above 0.")
    if common.number("packed", "0"):
        raise common.error("packs characters into separate colour channels. Export the font without that.")
    # BMFont writes the size as negative when it is that of the letters and not of the line.
    size = abs(records["info"][0].pixels("size", "0")) if records["info"] else 0
    pages = {it.number("id"): _page(path, html.unescape(it.fields.get("file", ""))) for it in records["page"]}
    characters = {it.number("id"): _character(it, pages) for it in records["char"]}
    kerning = {(it.number("first"), it.number("second")): it.pixels("amount") for it in records["kerning"]}
    return BitmapFont(size or line_height, line_height, common.pixels("base"), pages, characters, kerning)


def _page(font: Path, name: str) -> Image.Image:
    picture = open_image(locate(font.parent, name))
    if picture.getchannel("A").getextrema() == (255, 255):  # white letters on black
        picture = Image.merge("RGBA", [Image.new("L", picture.size, 255)] * 3 + [picture.convert("L")])
    return picture


def _character(record: _Record, pages: dict[int, Image.Image]) -> Character:
    x, y, width, height, advance = map(record.pixels, ("x", "y", "width", "height", "xadvance"))
    page = record.number("page", "0")
    if page not in pages:
        raise record.error(f"is on page {page}, which the font does not have.")
    if min(x, y, width, height) < 0 or x + width > pages[page].width or y + height > pages[page].height:
        raise record.error("is not within its page's picture.")
    box = (x, y, x + width, y + height)
    return Character(page, box, record.pixels("xoffset", "0"), record.pixels("yoffset", "0"), advance)
