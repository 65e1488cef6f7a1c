"""Making glyphs at the size that they have on screen, and placing them."""

from math import floor, log2
from typing import NamedTuple

from PIL import Image

from ecsgame.errors import InvalidValueError
from ecsgame.render.atlas import PAGE_SIZE, Atlas, Region
from ecsgame.render.lines import Content, Style, break_lines
from ecsgame.render.text.faces import EM, Bitmap, Face
from ecsgame.render.text.fonts import first_face
from ecsgame.render.text.merging import Stamp, Tile, tiles_of

# Screen pixels. Smaller glyphs are placed to this fraction of a pixel.
SMALL_SIZE = 64
PHASES = 4
# Screen pixels. Larger glyphs are stretched from this size.
LARGEST_SIZE = 720
# Pixels of glyphs, 256 MB of them. Only a frame of thousands of huge, different characters gets here.
LARGEST_AREA = 1 << 26
# Pixels. Past this, the pictures of see-through texts are dropped, and those still shown are made again.
MOST_MERGED_AREA = PAGE_SIZE**2 // 2
# Scripts whose letters overlap where they join: from Arabic to those of India, Tibet and Mongolia.
JOINING = range(0x600, 0x18B0)

ALIGNMENT = {"left": 0.0, "top": 0.0, "center": 0.5, "right": 1.0, "bottom": 1.0}
WHITE = 0xFFFFFFFF

#: A region, its centre in texels from the point that the text is aligned to, and its packed colour.
Mark = tuple[Region, float, float, int]
#: A glyph's character, region, bitmap, top left in texels, and colour, which is None if it is the text's.
Placed = tuple[int, Region, Image.Image, int, int, int | None]


class Drawing(NamedTuple):
    """Marks from back to front, or else tiles to be `merged`."""

    marks: list[Mark]
    tiles: list[Tile]
    texel: float  # the size of one, in the units of the text's size


class Block(NamedTuple):
    """All of a text, whatever its colour and however much of it is revealed."""

    glyphs: list[Placed]
    outlines: list[Placed]
    characters: int
    overlaps: bool


class Typesetter:
    """Keeps glyphs in an atlas. `area` counts the pixels that they take."""

    def __init__(self, atlas: Atlas) -> None:
        self.area = 0
        self._atlas = atlas
        self._glyphs: dict[tuple[object, ...], tuple[Region, Bitmap] | None] = {}
        self._blocks: dict[tuple[object, ...], Block] = {}
        self._last_blocks: dict[tuple[object, ...], Block] = {}
        self._drawings: dict[tuple[object, ...], Drawing] = {}
        self._last_drawings: dict[tuple[object, ...], Drawing] = {}
        # A see-through text that keeps changing soon fills an atlas, so such texts have their own.
        self._merged = Atlas()
        self._merged_area = self._merged_in_sight = 0

    def next_frame(self) -> None:
        """Drops what the frame just ended did not use."""
        self._last_blocks, self._blocks = self._blocks, {}
        self._last_drawings, self._drawings = self._drawings, {}
        if self._merged_area > MOST_MERGED_AREA + 2 * self._merged_in_sight:
            self._merged, self._merged_area = Atlas(), 0
        self._merged_in_sight = 0

    def drawing(
        self, text: Content, style: Style, scale: float, color: int, outline: int, faded: bool, reveal: float
    ) -> Drawing:
        """The text's first `reveal`, for `scale` screen pixels to a unit. Colours are packed."""
        key = (text, style, scale, color, outline, faded, reveal)
        drawing = self._drawings.get(key)
        if drawing is None:
            drawing = self._drawings[key] = self._last_drawings.get(key) or self._drawing(*key)
        return drawing

    def merged(self, tiles: list[Tile], x: float, y: float, radius: float) -> list[Mark]:
        """The tiles that may reach into a circle, given in texels."""
        return [self._merge(tile) for tile in tiles if tile.is_within(x, y, radius)]

    def _drawing(
        self, text: Content, style: Style, scale: float, color: int, outline: int, faded: bool, reveal: float
    ) -> Drawing:
        if not (style.size * scale >= 1 and reveal > 0):
            return Drawing([], [], 1.0)
        size = min(style.size * scale, LARGEST_SIZE)
        key = (text, style, size, outline != 0)
        block = self._blocks[key] = self._blocks.get(key) or self._last_blocks.get(key) or self._block(*key)
        shown = floor(min(reveal, 1.0) * block.characters + 1e-6)
        stamps = [
            (region, image, left, top, usual if own is None else own)
            for layer, usual in ((block.outlines, outline), (block.glyphs, color))
            for character, region, image, left, top, own in layer
            if character < shown
        ]
        if block.overlaps and (faded or color >> 24 < 255 or (outline and outline >> 24 < 255)):
            # Drawn one by one, glyphs and outlines would show through each other.
            return Drawing([], tiles_of([Stamp(*it[1:]) for it in stamps]), style.size / size)
        marks = [(it, left + it.width / 2, top + it.height / 2, tint) for it, _, left, top, tint in stamps]
        return Drawing(marks, [], style.size / size)

    def _merge(self, tile: Tile) -> Mark:
        area = tile.width * tile.height
        self._merged_in_sight += area
        if tile.region is None or tile.atlas is not self._merged:
            self._merged_area += area
            _refuse_too_large(self._merged_area)
            tile.atlas, tile.region = self._merged, self._merged.add(tile.picture())
        return tile.region, tile.left + tile.width / 2, tile.top + tile.height / 2, WHITE

    def _block(self, text: Content, style: Style, size: float, outlined: bool) -> Block:
        lines, first = break_lines(text, style), first_face(style.font, style.bold)
        pixels, unit = _glyph_size(size), size / EM
        top = -ALIGNMENT[style.valign] * len(lines) * first.line_height
        overlaps = outlined or any(ord(it) in JOINING for line in lines for it in set(line.text))
        block = Block([], [], lines[-1].start + len(lines[-1].text), overlaps)
        for number, line in enumerate(lines):
            baseline = round((top + number * first.line_height + first.baseline) * size)
            pen: float = round(-ALIGNMENT[style.align] * line.width * unit)
            for face, glyph, cluster, advance, right, up in line.glyphs:
                phases = PHASES if face.scalable and pixels < SMALL_SIZE else 1
                x, phase = divmod(floor((pen + right * unit) * phases + 0.5), phases)
                y, character = baseline - round(up * unit), line.start + cluster
                pen += advance * unit
                if made := self._glyph(face, glyph, pixels, phase / phases, False):
                    region, (image, left, above, takes_color) = made
                    rgba = line.spans[cluster].color
                    color = (rgba and int.from_bytes(rgba, "little")) if takes_color else WHITE
                    block.glyphs.append((character, region, image, x + left, y + above, color))
                if outlined and (made := self._glyph(face, glyph, pixels, phase / phases, True)):
                    region, (image, left, above, _) = made
                    block.outlines.append((character, region, image, x + left, y + above, None))
        return block

    def _glyph(
        self, face: Face, number: int, pixels: float, shift: float, outline: bool
    ) -> tuple[Region, Bitmap] | None:
        key = (face, number, pixels, shift, outline)
        if key not in self._glyphs:
            self._glyphs[key] = None
            if bitmap := face.draw(number, pixels, shift, outline):
                image = bitmap.image
                self.area += image.width * image.height
                _refuse_too_large(self.area)
                picture = Image.merge("RGBa", [image] * 4) if image.mode == "L" else image
                self._glyphs[key] = self._atlas.add(picture), bitmap
        return self._glyphs[key]


def _refuse_too_large(area: int) -> None:
    if area > LARGEST_AREA:
        raise InvalidValueError("one frame has too many large, different characters. Make them smaller.")


def _glyph_size(pixels: float) -> float:
    """The nearest of 64 sizes to a doubling, so that zooming does not make new glyphs for every frame."""
    if pixels == floor(pixels):
        return pixels
    return min(2.0 ** (round(log2(pixels) * 64) / 64), LARGEST_SIZE)
