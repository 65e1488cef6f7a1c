"""Making glyphs at the size that they have on screen, and placing them."""

from math import ceil, floor, log2
from typing import NamedTuple

from PIL import Image, ImageDraw

from ecsgame.errors import InvalidValueError
from ecsgame.render.atlas import Atlas, Region
from ecsgame.render.fonts import is_blank
from ecsgame.render.lines import LINE_HEIGHT, Piece, Style, break_lines, width_of

# Shares of the text's size.
BASELINE = 0.98  # below the top of a line, which centres capitals and digits in it
WEIGHT = {False: 0.008, True: 0.03}  # added to each side of a stroke, by boldness
OUTLINE_WIDTH = 0.08

# Screen pixels. Smaller glyphs are drawn this many times too large and shrunk, to place them between pixels.
SMALL_SIZE = 64
OVERSAMPLING = 4
# Screen pixels. Larger glyphs are stretched from this size.
LARGEST_SIZE = 720
# Pixels of glyphs, 256 MB of them. Only a frame of thousands of huge, different characters gets here.
LARGEST_AREA = 1 << 26

ALIGNMENT = {"left": 0.0, "top": 0.0, "center": 0.5, "right": 1.0, "bottom": 1.0}


class Block(NamedTuple):
    """Regions with their centres, in texels from the point that the text is aligned to."""

    glyphs: list[tuple[Region, float, float]]
    outlines: list[tuple[Region, float, float]]
    texel: float  # the size of one, in the units of the text's size


class Typesetter:
    """Keeps glyphs in an atlas. `area` counts the pixels that they take."""

    def __init__(self, atlas: Atlas) -> None:
        self.area = 0
        self._atlas = atlas
        self._glyphs: dict[tuple[object, ...], tuple[Region, float, float]] = {}
        self._blocks: dict[tuple[object, ...], Block] = {}
        self._last_blocks: dict[tuple[object, ...], Block] = {}

    def next_frame(self) -> None:
        """Drops the blocks that the frame just ended did not use."""
        self._last_blocks, self._blocks = self._blocks, {}

    def block(self, text: str, style: Style, scale: float, outlined: bool) -> Block:
        """The text's glyphs, for `scale` screen pixels to a unit."""
        key = (text, style, scale, outlined)
        if key not in self._blocks:
            self._blocks[key] = self._last_blocks.get(key) or self._block(*key)
        return self._blocks[key]

    def _block(self, text: str, style: Style, scale: float, outlined: bool) -> Block:
        if not style.size * scale >= 1:
            return Block([], [], 1.0)
        pixels = _glyph_size(style.size * scale)
        exact = style.size * scale if style.size * scale <= LARGEST_SIZE else pixels
        block = Block([], [], style.size / exact)
        weight = WEIGHT[style.bold] if style.bold or style.font is None else 0.0
        phases = OVERSAMPLING if pixels < SMALL_SIZE else 1
        lines = break_lines(text, style)
        top = -ALIGNMENT[style.valign] * len(lines) * LINE_HEIGHT
        for number, line in enumerate(lines):
            baseline = round((top + number * LINE_HEIGHT + BASELINE) * exact)
            pen: float = round(-ALIGNMENT[style.align] * width_of(line) * exact)
            for piece in line:
                whole, phase = divmod(floor(pen * phases + 0.5), phases)
                pen += piece.width * exact
                if is_blank(piece.text[0]):
                    continue
                region, x, y = self._glyph(piece, pixels, weight, phase, phases)
                block.glyphs.append((region, whole + x, baseline + y))
                if outlined:
                    region, x, y = self._glyph(piece, pixels, weight + OUTLINE_WIDTH, phase, phases)
                    block.outlines.append((region, whole + x, baseline + y))
        return block

    def _glyph(
        self, piece: Piece, pixels: float, weight: float, phase: int, phases: int
    ) -> tuple[Region, float, float]:
        """A region, and its centre from the pen. The pen is `phase` / `phases` of a pixel to the right."""
        key = (piece.text, piece.face, pixels, weight, phase)
        if key not in self._glyphs:
            font = piece.face.sized(size=pixels * phases)
            stroke = weight * pixels * phases
            box = font.getbbox(piece.text, anchor="ls", stroke_width=ceil(stroke))
            # A clear border keeps the edges soft when the glyph is turned or stretched.
            left, top = floor(box[0] / phases) - 1, floor(box[1] / phases) - 1
            width, height = ceil((box[2] + phase) / phases) + 1 - left, ceil(box[3] / phases) + 1 - top
            self.area += width * height
            if self.area > LARGEST_AREA:
                raise InvalidValueError(
                    "one frame has too many large, different characters. Make them smaller."
                )
            mask = Image.new("L", (width * phases, height * phases))
            pen = (phase - left * phases, -top * phases)
            ImageDraw.Draw(mask).text(pen, piece.text, 255, font, "ls", stroke_width=stroke)
            picture = Image.merge("RGBa", [mask.reduce(phases)] * 4)
            self._glyphs[key] = (self._atlas.add(picture), left + width / 2, top + height / 2)
        return self._glyphs[key]


def _glyph_size(pixels: float) -> float:
    """The nearest of 64 sizes to a doubling, so that zooming does not make new glyphs for every frame."""
    if pixels == floor(min(pixels, LARGEST_SIZE)):
        return pixels
    return min(2.0 ** (round(log2(min(pixels, LARGEST_SIZE)) * 64) / 64), LARGEST_SIZE)
