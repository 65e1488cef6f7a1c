"""Making glyphs at the size that they have on screen, and placing them."""

from bisect import bisect_left
from collections.abc import Callable
from math import floor, log2
from typing import Any, NamedTuple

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
FIRST_JOINING, LAST_JOINING = "\u0600", "\u18af"

ALIGNMENT = {"left": 0.0, "top": 0.0, "center": 0.5, "right": 1.0, "bottom": 1.0}
WHITE = 0xFFFFFFFF

#: A region, its centre in texels from the point that the text is aligned to, and its packed colour.
Mark = tuple[Region, float, float, int]


class Placed(NamedTuple):
    """A glyph of a block, with its top left in texels. With no `color` it has the text's."""

    character: int
    region: Region
    image: Image.Image
    left: int
    top: int
    color: int | None


class Block(NamedTuple):
    """Glyphs and their outlines, in the order of reading."""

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
        self._recent: dict[tuple[Any, ...], Any] = {}
        self._last_frame: dict[tuple[Any, ...], Any] = {}
        # A see-through text that keeps changing soon fills an atlas, so such texts have their own.
        self._merged = Atlas()
        self._merged_area = self._merged_in_sight = 0

    def next_frame(self) -> None:
        """Drops what the frame just ended did not use."""
        self._last_frame, self._recent = self._recent, {}
        if self._merged_area > MOST_MERGED_AREA + 2 * self._merged_in_sight:
            self._merged, self._merged_area = Atlas(), 0
        self._merged_in_sight = 0

    def texel(self, style: Style, scale: float) -> float:
        """The size of one, in the units of the text's size, at `scale` screen pixels to a unit."""
        return max(1 / scale, style.size / LARGEST_SIZE)

    def marks(
        self,
        text: Content,
        style: Style,
        scale: float,
        color: int,
        outline: int,
        alpha: float,
        reveal: float,
        sight: tuple[float, float, float],
    ) -> list[Mark]:
        """What to draw, back to front, each at `alpha`. `sight` is a circle in texels around the view."""
        if not (style.size * scale >= 1 and alpha > 0 and reveal > 0):
            return []
        layout = (text, style, min(style.size * scale, LARGEST_SIZE), outline != 0)
        block: Block = self._kept(self._block, *layout)
        shown = floor(min(reveal, 1.0) * block.characters + 1e-6)
        is_opaque = alpha >= 1 and color >> 24 == 255 and (not outline or outline >> 24 == 255)
        if is_opaque or not block.overlaps:
            marks: list[Mark] = self._kept(self._marks, layout, shown, color, outline)
            return marks
        # Drawn one by one, glyphs and outlines would show through each other.
        tiles: list[Tile] = self._kept(self._tiles, layout, shown, color, outline)
        return [self._merge(tile) for tile in tiles if tile.is_within(*sight)]

    def _kept(self, make: Callable[..., Any], *arguments: Any) -> Any:
        key = (make.__name__, arguments)
        made = self._recent.get(key)
        if made is None:
            made = self._last_frame.get(key)
            made = self._recent[key] = make(*arguments) if made is None else made
        return made

    def _colored(
        self, layout: tuple[Any, ...], shown: int, color: int, outline: int
    ) -> list[tuple[Placed, int]]:
        block: Block = self._kept(self._block, *layout)
        return [
            (placed, own if placed.color is None else placed.color)
            for layer, own in ((block.outlines, outline), (block.glyphs, color))
            for placed in layer[: bisect_left(layer, shown, key=lambda it: it.character)]
        ]

    def _marks(self, layout: tuple[Any, ...], shown: int, color: int, outline: int) -> list[Mark]:
        return [
            (it.region, it.left + it.image.width / 2, it.top + it.image.height / 2, own)
            for it, own in self._colored(layout, shown, color, outline)
        ]

    def _tiles(self, layout: tuple[Any, ...], shown: int, color: int, outline: int) -> list[Tile]:
        colored = self._colored(layout, shown, color, outline)
        return tiles_of([Stamp(it.image, it.left, it.top, own) for it, own in colored])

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
        glyphs: list[Placed] = []
        outlines: list[Placed] = []
        for number, line in enumerate(lines):
            baseline = round((top + number * first.line_height + first.baseline) * size)
            pen: float = round(-ALIGNMENT[style.align] * line.width * unit)
            for face, glyph, cluster, advance, right, up in line.glyphs:
                phases = PHASES if face.scalable and pixels < SMALL_SIZE else 1
                x, phase = divmod(floor((pen + right * unit) * phases + 0.5), phases)
                y, pen = baseline - round(up * unit), pen + advance * unit
                for layer, is_outline in ((glyphs, False), (outlines, True))[: 1 + outlined]:
                    if made := self._glyph(face, glyph, pixels, phase / phases, is_outline):
                        region, (image, left, above, takes_color) = made
                        rgba = None if is_outline else line.spans[cluster].color
                        color = WHITE if not takes_color else rgba and int.from_bytes(rgba, "little")
                        layer.append(Placed(line.start + cluster, region, image, x + left, y + above, color))
        for layer in (glyphs, outlines):
            layer.sort(key=lambda it: it.character)
        joins = any(FIRST_JOINING <= it <= LAST_JOINING for line in lines for it in line.text)
        return Block(glyphs, outlines, lines[-1].start + len(lines[-1].text), outlined or joins)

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
