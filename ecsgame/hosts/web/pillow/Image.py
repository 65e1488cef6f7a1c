"""Pictures in the modes L, RGBA and RGBa, with Pillow's methods and Pillow's rounding."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cached_property
from math import ceil
from pathlib import Path
from typing import Any, BinaryIO

from . import png
from .loops import pixels

Size = tuple[int, int]

Resampling = IntEnum("Resampling", "NEAREST LANCZOS BILINEAR BICUBIC BOX", start=0)
Transpose = IntEnum(
    "Transpose",
    "FLIP_LEFT_RIGHT FLIP_TOP_BOTTOM ROTATE_90 ROTATE_180 ROTATE_270 TRANSPOSE TRANSVERSE",
    start=0,
)


class DecompressionBombError(Exception):
    pass


class Image:
    def __init__(self, mode: str, size: Sequence[int], data: bytearray | None = None) -> None:
        self.mode, self.size = mode, (size[0], size[1])
        self.data = bytearray(size[0] * size[1] * len(mode)) if data is None else data
        self.info: dict[str, Any] = {}

    def __enter__(self) -> "Image":
        return self

    def __exit__(self, *error: object) -> None:
        pass

    @property
    def width(self) -> int:
        return self.size[0]

    @property
    def height(self) -> int:
        return self.size[1]

    @property
    def __array_interface__(self) -> dict[str, Any]:
        bands = () if self.mode == "L" else (len(self.mode),)
        return {"shape": (self.height, self.width, *bands), "typestr": "|u1", "data": self.tobytes()}

    def tobytes(self) -> bytes:
        return bytes(self.data)

    def copy(self) -> "Image":
        return Image(self.mode, self.size, bytearray(self.data))

    def getexif(self) -> dict[int, Any]:
        return {}

    def convert(self, mode: str) -> "Image":
        if mode == self.mode:
            return self.copy()
        out = Image(mode, self.size)
        pixels("convert", out.data, self.data, self.mode, mode)
        return out

    def crop(self, box: Sequence[int]) -> "Image":
        out = Image(self.mode, (box[2] - box[0], box[3] - box[1]))
        out.paste(self, (-box[0], -box[1]))
        return out

    def paste(self, source: "Image | int", box: Size = (0, 0), mask: "Image | None" = None) -> None:
        source = source if isinstance(source, Image) else new(self.mode, self.size, source)
        source = source if source.mode == self.mode else source.convert(self.mode)
        shares = mask.split()[-1].data if mask else None
        pixels("paste", self.data, *self.size, len(self.mode), source.data, *source.size, *box, shares)

    def alpha_composite(self, source: "Image", dest: Size = (0, 0)) -> None:
        above = Image("RGBA", self.size)
        above.paste(source, dest)
        pixels("composite", self.data, above.data)

    def getchannel(self, channel: str) -> "Image":
        return Image("L", self.size, self.data[self.mode.index(channel) :: len(self.mode)])

    def split(self) -> tuple["Image", ...]:
        return tuple(map(self.getchannel, self.mode))

    def putalpha(self, alpha: "Image") -> None:
        self.data[3::4] = alpha.data

    def point(self, table: Sequence[int]) -> "Image":
        return Image(self.mode, self.size, self.data.translate(bytes(table)))

    def getextrema(self) -> tuple[int, int]:
        return min(self.data), max(self.data)

    def histogram(self) -> list[int]:
        return [self.data.count(level) for level in range(256)]

    def getbbox(self) -> tuple[int, int, int, int] | None:
        shown, width = self.split()[-1].data, self.width
        rows = {y: row for y in range(self.height) if any(row := shown[y * width : (y + 1) * width])}
        if not rows:
            return None
        left = min(width - len(row.lstrip(b"\0")) for row in rows.values())
        return left, min(rows), max(len(row.rstrip(b"\0")) for row in rows.values()), max(rows) + 1

    def resize(self, size: Sequence[int], resample: Resampling = Resampling.BICUBIC) -> "Image":
        if tuple(size) == self.size:
            return self.copy()
        if self.mode == "RGBA" and resample != Resampling.NEAREST:
            return self.convert("RGBa").resize(size, resample).convert("RGBA")
        out = Image(self.mode, size)
        pixels("resize", out.data, *size, self.data, *self.size, len(self.mode), resample.name)
        return out

    def reduce(self, factor: int) -> "Image":
        return self.resize([ceil(side / factor) for side in self.size], Resampling.BOX)

    def filter(self, kind: Any) -> "Image":
        filtered: Image = kind.apply(self)
        return filtered


class ImageFile(Image):
    """Always RGBA. The pixels are decoded when they are first needed."""

    format = "PNG"

    def __init__(self, file: bytes) -> None:
        self.mode, self.size, self.info, self._file = "RGBA", png.header(file)[:2], {}, file

    @cached_property
    def data(self) -> bytearray:  # type: ignore[override]
        return png.decode(self._file)


def new(mode: str, size: Sequence[int], color: int | Sequence[int] = 0) -> Image:
    pixel = color.to_bytes(len(mode), "little") if isinstance(color, int) else bytes([*color, 255])
    return Image(mode, size, bytearray(pixel[: len(mode)]) * (size[0] * size[1]))


def frombytes(
    mode: str, size: Size, data: Any, _: str = "raw", stored_as: str = "", stride: int = 0
) -> Image:
    given, row = memoryview(data).cast("B"), size[0] * len(mode)
    stride = stride or row
    stored = bytearray().join(given[y * stride : y * stride + row] for y in range(size[1]))
    if len(stored) < row * size[1]:
        raise ValueError("not enough image data")
    image = Image(stored_as or mode, size, stored)
    return image if image.mode == mode else merge(mode, [image.getchannel(band) for band in mode])


def fromarray(array: Any) -> Image:
    height, width, *bands = array.shape
    return Image("RGBA"[: bands[0]] if bands else "L", (width, height), bytearray(array.tobytes()))


def merge(mode: str, bands: Sequence[Image]) -> Image:
    out = Image(mode, bands[0].size)
    for index, band in enumerate(bands):
        out.data[index :: len(mode)] = band.data
    return out


def open(file: Path | BinaryIO, formats: object = None) -> Image:
    return ImageFile(file.read_bytes() if isinstance(file, Path) else file.read())
