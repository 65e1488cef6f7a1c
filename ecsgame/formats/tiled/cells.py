"""The gids of tile layers, in each of Tiled's encodings."""

import base64
import sys
import zlib
from array import array

from ecsgame.formats.documents import Record
from ecsgame.formats.tiled.layouts import MAX_CELLS

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

# A row costs memory of its own, so a narrower one counts as this many cells.
_NARROWEST_ROW = 16

Rows = dict[int, list[tuple[int, "array[int]"]]]


class CellReader:
    """Reads the tile layers of one map, and refuses too many cells before it unpacks them."""

    def __init__(self) -> None:
        self._cells_left = MAX_CELLS

    def read(self, layer: Record) -> Rows:
        # An empty layer of an infinite map has neither chunks nor data.
        chunks = layer.children("chunks") or ([layer] if layer.raw("data") else [])
        rows: Rows = {}
        for chunk in chunks:
            width, height = chunk.integer("width", least=0), chunk.integer("height", least=0)
            self._cells_left -= max(width, _NARROWEST_ROW) * height
            if self._cells_left < 0:
                raise chunk.error(
                    f"{width:,} x {height:,} tiles take the map past its limit of {MAX_CELLS:,} "
                    "cells in all layers. Split it into several maps."
                )
            gids = _decode(layer, chunk, width * height)
            left, top = chunk.integer("x", 0), chunk.integer("y", 0)
            for row in range(height):
                run = gids[row * width : (row + 1) * width]
                if any(run):
                    rows.setdefault(top + row, []).append((left, run))
        return {row: sorted(rows[row]) for row in sorted(rows)}


def _decode(layer: Record, chunk: Record, count: int) -> "array[int]":
    data = chunk.raw("data")
    if isinstance(data, str) and layer.word("encoding", ("csv", "base64"), "csv") == "base64":
        gids = _from_base64(layer, chunk, count)
    else:
        numbers = data.strip().rstrip(",").split(",", count) if isinstance(data, str) else None
        if numbers and len(numbers) > count:
            raise _miscount(chunk, count, len(numbers))
        try:
            gids = array("I", map(_whole, numbers or chunk.items("data")))
        except (TypeError, ValueError, OverflowError) as error:
            raise chunk.error(f"a cell is not a tile's number ({error}).", "data") from None
    if len(gids) != count:
        raise _miscount(chunk, count, len(gids))
    return gids


def _miscount(chunk: Record, due: int, found: int) -> Exception:
    amount = f"{found:,}" if found < due else "more"
    return chunk.error(f"the size calls for {due:,} cells, but there are {amount}.", "data")


def _whole(cell: str | float) -> int:
    """Old versions of Tiled write a flipped tile's gid in JSON as a float."""
    number = int(cell)
    if isinstance(cell, float) and cell != number:
        raise ValueError(cell)
    return number


def _from_base64(layer: Record, chunk: Record, count: int) -> "array[int]":
    compression = layer.word("compression", ("", "zlib", "gzip", "zstd"), "")
    gids = array("I")
    # One cell more than is due shows a surplus without unpacking it.
    limit = (count + 1) * gids.itemsize
    try:
        packed = base64.b64decode("".join(chunk.text("data").split()), validate=True)
        gids.frombytes(_decompress(packed, compression, limit) if compression else packed)
    except (ValueError, zlib.error, zstd.ZstdError) as error:
        encoding = f"base64 {compression}".strip()
        raise chunk.error(f"the {encoding} data is damaged ({error}).", "data") from None
    if sys.byteorder == "big":
        gids.byteswap()
    return gids


def _decompress(packed: bytes, compression: str, limit: int) -> bytes:
    if compression == "zstd":
        return zstd.ZstdDecompressor().decompress(packed, limit)
    either_header = zlib.MAX_WBITS | 32
    return zlib.decompressobj(either_header).decompress(packed, limit)
