"""TrueType and OpenType fonts. HarfBuzz shapes them and draws them, the same on every system."""

from functools import cache
from io import BytesIO
from math import ceil, floor

import uharfbuzz as hb
from PIL import Image

from ecsgame.render.text.faces import EM, OUTLINE_WIDTH, Bitmap, Face, Glyph, Run
from ecsgame.render.text.strokes import stroke

BOLD_WEIGHT = 700
# Share of the size by which strokes are thickened in a font that has no bold of its own.
SYNTHETIC_BOLD = 0.045
# Characters on each side of a run that HarfBuzz reads, to join letters across runs.
CONTEXT = 5


class ScalableFace(Face):
    scalable = True

    def __init__(self, face: hb.Face, bold: bool = False) -> None:
        self.font = hb.Font(face)
        self.font.scale = (EM, EM)
        if bold and any(it.tag == "wght" and it.default_value < BOLD_WEIGHT for it in face.axis_infos):
            self.font.set_variation("wght", BOLD_WEIGHT)
        elif bold:
            self.font.synthetic_bold = (SYNTHETIC_BOLD, SYNTHETIC_BOLD / 2)

    def has(self, character: str) -> bool:
        return bool(self.font.get_nominal_glyph(ord(character)))

    def shape(self, text: str, run: Run) -> list[Glyph]:
        first = max(0, run.start - CONTEXT)
        buffer = hb.Buffer()
        codes = [*map(ord, text[first : run.end + CONTEXT])]
        buffer.add_codepoints(codes, run.start - first, run.end - run.start)
        buffer.direction = "rtl" if run.level % 2 else "ltr"
        buffer.script = run.script or "Latn"
        # Left unset, the language would be the machine's, and some fonts' glyphs depend on it.
        buffer.language = "und"
        hb.shape(self.font, buffer)
        return [
            Glyph(self, info.codepoint, first + info.cluster, at.x_advance, at.x_offset, at.y_offset)
            for info, at in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True)
        ]

    def draw(self, number: int, pixels: float, shift: float, outline: bool) -> Bitmap | None:
        face, extents = self.font.face, self.font.get_glyph_extents(number)
        if not (extents and extents.width and extents.height):
            return None
        scale, radius = pixels / EM, OUTLINE_WIDTH * pixels if outline else 0.0
        # A clear border keeps the edges soft when the glyph is turned or stretched.
        left = floor(extents.x_bearing * scale + shift - radius) - 1
        top = floor(-extents.y_bearing * scale - radius) - 1
        width = ceil((extents.x_bearing + extents.width) * scale + shift + radius) + 1 - left
        height = ceil(-(extents.y_bearing + extents.height) * scale + radius) + 1 - top
        size, transform = (width, height), (scale, 0, 0, -scale, shift - left, -top)

        if face.has_color_png and (png := self.font.get_glyph_color_png(number).data):
            picture = Image.new("RGBA", size)
            stored = Image.open(BytesIO(png), formats=["PNG"]).convert("RGBA")
            picture.paste(stored.resize((width - 2, height - 2), Image.Resampling.LANCZOS), (1, 1))
            return None if outline else Bitmap(picture, left, top, False)
        if face.glyph_has_color_paint(number) or face.get_glyph_color_layers(number):
            painter = hb.RasterPaint()
            painter.transform, painter.extents = transform, hb.RasterExtents(0, 0, width, height, 0)
            painter.foreground = hb.Color(255, 255, 255, 255)
            painter.paint_glyph(self.font, number)
            picture = _image(painter.render(), "RGBa", "BGRa").convert("RGBA")
            return None if outline else Bitmap(picture, left, top, False)

        drawer = hb.RasterDraw()
        drawer.transform, drawer.extents = transform, hb.RasterExtents(0, 0, width, height, 0)
        drawer.draw_glyph(self.font, number)
        coverage = _image(drawer.render(), "L", "L")
        if outline:
            coverage.paste(255, mask=stroke(self.font, number, size, scale, (shift - left, -top), radius))
        return Bitmap(coverage, left, top)


def _image(raster: hb.RasterImage, mode: str, stored_as: str) -> Image.Image:
    extents = raster.extents
    return Image.frombytes(
        mode, (extents.width, extents.height), raster.buffer, "raw", stored_as, extents.stride
    )


def face_in(source: bytes | str, index: int = 0) -> hb.Face | None:
    """The font in these bytes or at this path, if there is one that can be drawn."""
    try:
        face = hb.Face(
            hb.Blob(source) if isinstance(source, bytes) else hb.Blob.from_file_path(source), index
        )
    except hb.HarfBuzzError:
        return None
    has_glyphs = not {"glyf", "CFF ", "CFF2", "CBDT", "sbix"}.isdisjoint(face.table_tags)
    return face if face.glyph_count and has_glyphs else None


@cache
def script_of(character: str) -> str | None:
    """None for what all scripts share, such as spaces, digits and accents."""
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(character)])
    buffer.guess_segment_properties()
    script: str | None = buffer.script
    return script
