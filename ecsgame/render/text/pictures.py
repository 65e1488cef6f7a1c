"""Faces made of pictures: bitmap fonts, and the icons within a text."""

from math import ceil
from typing import TYPE_CHECKING

from PIL import Image, ImageFilter, ImageOps

from ecsgame.render.text.faces import EM, OUTLINE_WIDTH, Bitmap, Face

if TYPE_CHECKING:
    from ecsgame.formats.bmfont import BitmapFont

# What stands in a text for an icon.
OBJECT = "\ufffc"
# Shares of the text's size.
ICON_MIDDLE = 0.36  # above the baseline: the middle of a capital
ICON_MARGIN = 1 / 16


class BitmapFace(Face):
    """Bold is each glyph drawn twice, a pixel of the font apart."""

    def __init__(self, font: "BitmapFont", bold: bool = False) -> None:
        self._font, self._bold = font, bold
        self.line_height, self.baseline = font.line_height / font.size, font.base / font.size
        self._is_pixel_art = all(map(_has_hard_edges, font.pages.values()))

    def has(self, character: str) -> bool:
        return ord(character) in self._font.characters

    def advance(self, character: str, following: str) -> int:
        font = self._font
        kerning = font.kerning.get((ord(character), ord(following)), 0) if following else 0
        return (font.characters[ord(character)].advance + kerning + self._bold) * EM // font.size

    def draw(self, number: int, pixels: float, shift: float, outline: bool) -> Bitmap | None:
        font, character = self._font, self._font.characters[number]
        picture = font.pages[character.page].crop(character.box)
        if not picture.getbbox():
            return None
        left, top = character.left, character.top - font.base
        if self._bold:
            picture, thin = picture.crop((0, 0, picture.width + 1, picture.height)), picture
            picture.alpha_composite(thin, (1, 0))
        if outline:
            radius = max(1, round(OUTLINE_WIDTH * font.size))
            picture = ImageOps.expand(picture.getchannel("A"), radius)
            for _ in range(radius):
                picture = picture.filter(ImageFilter.MaxFilter(3))
            left, top = left - radius, top - radius
        return _scaled(picture, left, top, pixels / font.size, self._is_pixel_art)


class Icon(Face):
    """A picture as high as the text's size, in its own colours."""

    def __init__(self, picture: Image.Image) -> None:
        self._picture = picture

    def advance(self, character: str, following: str) -> int:
        return self._picture.width * EM // self._picture.height + int(2 * ICON_MARGIN * EM)

    def draw(self, number: int, pixels: float, shift: float, outline: bool) -> Bitmap | None:
        if outline:
            return None
        height = self._picture.height
        left, top = ICON_MARGIN * height, -(ICON_MIDDLE + 0.5) * height
        bitmap = _scaled(self._picture, left, top, pixels / height, _has_hard_edges(self._picture))
        return bitmap._replace(takes_color=False)


def _has_hard_edges(picture: Image.Image) -> bool:
    return not any(picture.getchannel("A").histogram()[1:255])


def _scaled(picture: Image.Image, left: float, top: float, scale: float, is_pixel_art: bool) -> Bitmap:
    x, y = round(left * scale), round(top * scale)
    width = max(1, round((left + picture.width) * scale) - x)
    height = max(1, round((top + picture.height) * scale) - y)
    if is_pixel_art and scale >= 1:
        # Sharp at a whole multiple, and even at any other.
        whole = picture.resize([side * ceil(scale) for side in picture.size], Image.Resampling.NEAREST)
        picture = whole.resize((width, height), Image.Resampling.BILINEAR)
    else:
        picture = picture.resize((width, height), Image.Resampling.BICUBIC)
    return Bitmap(ImageOps.expand(picture, 1), x - 1, y - 1)
