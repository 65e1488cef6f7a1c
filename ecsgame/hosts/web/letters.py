"""Letters that no packed font has, such as those that a player types. The browser draws them, one by one."""

from functools import cache
from math import ceil
from typing import Any

from PIL import Image

from ecsgame.render.text.faces import EM, OUTLINE_WIDTH, Bitmap, Face

# Shares of the text's size: the room round a letter's advance, and above and below its baseline.
MARGIN, ASCENT, DESCENT = 0.5, 1.3, 0.6


class PageFace(Face):
    def __init__(self, page: Any) -> None:
        self._page = page
        self._width = cache(page.measureLetter)

    def has(self, character: str) -> bool:
        return True

    def advance(self, character: str, following: str) -> int:
        return round(float(self._width(character)) * EM)

    def draw(self, number: int, pixels: float, shift: float, outline: bool) -> Bitmap | None:
        left, top = ceil(MARGIN * pixels), ceil(ASCENT * pixels)
        size = (2 * left + ceil(self._width(chr(number)) * pixels), top + ceil(DESCENT * pixels))
        stroke = 2 * OUTLINE_WIDTH * pixels * outline
        data = self._page.drawLetter(chr(number), pixels, stroke, *size, left, top).to_bytes()
        picture = Image.frombytes("RGBA", size, data)
        # It is drawn in white, so only an emoji has any colour.
        if data[0::4] == data[2::4] or outline:
            return Bitmap(picture.getchannel("A"), -left, -top)
        return Bitmap(picture, -left, -top, takes_color=False)
