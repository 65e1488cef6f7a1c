"""Reading PNG files. `pack` has rewritten every other picture as one of the plain kinds."""

import struct
import zlib

from .loops import pixels

SIGNATURE = b"\x89PNG\r\n\x1a\n"
# Samples in a pixel, by colour type.
SAMPLES = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}


def header(file: bytes) -> tuple[int, int, int, int]:
    """The width, height, bit depth and colour type."""
    if not file.startswith(SIGNATURE) or len(file) < 33:
        raise OSError("in the browser, a picture that was not packed must be a PNG")
    width, height, depth, kind, _, _, interlaced = struct.unpack_from(">IIBBBBB", file, 16)
    if interlaced or depth > 8 or kind not in SAMPLES:
        raise OSError("the browser reads no interlaced or 16-bit PNG that was not packed")
    return width, height, depth, kind


def decode(file: bytes) -> bytearray:
    """As RGBA."""
    width, height, depth, kind = header(file)
    chunks: dict[bytes, bytearray] = {}
    at = len(SIGNATURE)
    try:
        while b"IEND" not in chunks:
            length, name = struct.unpack_from(">I4s", file, at)
            chunks.setdefault(name, bytearray()).extend(file[at + 8 : at + 8 + length])
            at += length + 12
        rows = bytearray(zlib.decompress(chunks[b"IDAT"]))
    except (struct.error, zlib.error, KeyError):
        raise OSError("it is damaged") from None
    palette = [chunks.get(name, bytearray()) for name in (b"PLTE", b"tRNS")]
    out = bytearray(4 * width * height)
    pixels("decode", out, rows, width, height, depth, SAMPLES[kind], kind == 3, *palette)
    return out
