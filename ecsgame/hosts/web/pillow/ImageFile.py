"""Reading PNG files. `pack` has rewritten every other picture as one of the plain kinds."""

import struct
import zlib
from functools import cached_property

from .Image import Image, pixels

SIGNATURE = b"\x89PNG\r\n\x1a\n"
# Samples in a pixel, by colour type.
SAMPLES = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}


class ImageFile(Image):
    """Always RGBA. The pixels are decoded when they are first needed."""

    format = "PNG"

    def __init__(self, file: bytes) -> None:
        if not file.startswith(SIGNATURE) or len(file) < 33:
            raise OSError("in the browser, a picture that was not packed must be a PNG")
        width, height, self._depth, self._kind, _, _, interlaced = struct.unpack_from(">IIBBBBB", file, 16)
        if interlaced or self._depth > 8 or self._kind not in SAMPLES:
            raise OSError("the browser reads no interlaced or 16-bit PNG that was not packed")
        self.mode, self.size, self.info, self._file = "RGBA", (width, height), {}, file

    @cached_property
    def data(self) -> bytearray:  # type: ignore[override]
        chunks: dict[bytes, bytearray] = {}
        at = len(SIGNATURE)
        try:
            while b"IEND" not in chunks:
                length, name = struct.unpack_from(">I4s", self._file, at)
                chunks.setdefault(name, bytearray()).extend(self._file[at + 8 : at + 8 + length])
                at += length + 12
            rows = bytearray(zlib.decompress(chunks[b"IDAT"]))
        except (struct.error, zlib.error, KeyError):
            raise OSError("it is damaged") from None
        palette = [chunks.get(name, bytearray()) for name in (b"PLTE", b"tRNS")]
        out = bytearray(4 * self.width * self.height)
        pixels("decode", out, rows, *self.size, self._depth, SAMPLES[self._kind], self._kind == 3, *palette)
        return out
