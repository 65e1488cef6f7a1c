"""Making values again from what `encoding` wrote. The data is not trusted: it may raise anything."""

import zlib
from array import array
from base64 import b64decode
from collections import deque
from dataclasses import MISSING, is_dataclass
from enum import Enum
from fractions import Fraction
from random import Random
from typing import Any

from PIL import Image

from ecsgame.core.copying import clone, set_field
from ecsgame.core.fields import fields_of, is_built_in
from ecsgame.core.pictures import Picture
from ecsgame.core.stored.classes import check_field
from ecsgame.core.stored.encoding import DEEPEST
from ecsgame.errors import InvalidValueError, NotFoundError
from ecsgame.geometry.compound import Compound
from ecsgame.geometry.shapes import Shape

# Counting a shared value each time that it is used, since a few lines can otherwise stand for billions.
MOST_VALUES = 30_000_000
# A polygon is checked in a time that grows with the square of this.
MOST_SHAPE_VALUES = 6000
# Of all its Pictures, which are stored compressed. They take a gigabyte.
MOST_PIXELS = 1 << 28

CONTAINERS = {"$tuple": tuple, "$set": set, "$frozenset": frozenset}


class Decoder:
    """Only `classes` can be named, and none of their constructors runs unless it is a shape's."""

    def __init__(self, classes: dict[str, type[Any]]) -> None:
        self._classes = classes
        # Each finished value, with how many values it holds and how deeply.
        self._finished: list[tuple[Any, int, int]] = []
        self._count = 0
        self._pixels = 0
        self._depth = 0
        self._deepest = 0

    def decode(self, data: Any) -> Any:
        self._count += 1
        if type(data) is not list and type(data) is not dict:
            return data
        table: dict[str, Any] = data if type(data) is dict else {}
        content: Any
        tag, content = next(iter(table.items())) if len(table) == 1 else ("", [])
        if tag == "$float":
            return float(str(content))
        if tag == "$same":
            value, count, height = self._finished[content]
            self._count += count
            self._reach(self._depth + height)
            return value
        counted, deepest, self._deepest = self._count, self._deepest, 0
        self._depth += 1
        self._reach(self._depth)
        if type(data) is list:
            value = self._items(data)
        elif tag.startswith("$"):
            value = self._tagged(tag, content)
        else:
            value = {key: self.decode(item) for key, item in table.items()}
        self._depth -= 1
        self._finished.append((value, self._count - counted, self._deepest - self._depth))
        self._deepest = max(self._deepest, deepest)
        return value

    def _reach(self, depth: int) -> None:
        self._deepest = max(self._deepest, depth)
        if depth > 2 * DEEPEST or self._count > MOST_VALUES:
            raise InvalidValueError(f"it is past the limit of {MOST_VALUES:,} values, or nested too deeply")

    def _items(self, data: Any) -> list[Any]:
        if type(data) is not list:
            raise TypeError("expected a list")
        return [self.decode(item) for item in data]

    def _tagged(self, tag: str, content: Any) -> Any:
        if tag in CONTAINERS:
            return CONTAINERS[tag](self._items(content))
        match tag, content:
            case "$dict", list(pairs):
                return dict(map(self._items, pairs))
            case "$deque", [longest, *items]:
                return deque(self._items(items), longest)
            case "$array", [code, *items]:
                return array(code, self._items(items))
            case "$bytes", str(digits):
                return bytes.fromhex(digits)
            case "$bytearray", str(digits):
                return bytearray.fromhex(digits)
            case "$picture", [int(width), int(height), str(pixels)]:
                return self._picture(width, height, pixels)
            case "$fraction", [int(numerator), int(denominator)]:
                return Fraction(numerator, denominator)
            case "$random", list(state):
                generator = Random(0)
                generator.setstate(tuple(self._items(state)))
                return generator
        return self._instance(tag[1:], content)

    def _picture(self, width: int, height: int, pixels: str) -> Picture:
        self._pixels += abs(width * height)
        if min(width, height) < 1 or self._pixels > MOST_PIXELS:
            raise InvalidValueError(
                f"its pictures are empty, or past the limit of {MOST_PIXELS:,} pixels in all"
            )
        data = zlib.decompressobj().decompress(b64decode(pixels), 4 * width * height)
        return Picture(Image.frombytes("RGBA", (width, height), data))

    def _instance(self, name: str, content: Any) -> Any:
        if name not in self._classes:
            remedy = "Pass it in `classes`" if name.startswith("game.") else "Upgrade ecsgame"
            raise NotFoundError(f"it holds a {name.rpartition('.')[2][:60]}, which is not known. {remedy}")
        kind = self._classes[name]
        if is_dataclass(kind):
            return self._record(kind, {field: self.decode(part) for field, part in content.items()})
        counted, arguments = self._count, self._items(content)
        if kind is Compound or (issubclass(kind, Shape) and self._count - counted <= MOST_SHAPE_VALUES):
            return kind(*arguments)
        if issubclass(kind, Enum):
            (value,) = arguments
            return kind(value)
        if issubclass(kind, tuple) and len(arguments) == len(getattr(kind, "_fields", ())):
            return tuple.__new__(kind, arguments)
        raise InvalidValueError(f"a {kind.__name__} cannot be made from what it holds")

    def _record(self, kind: Any, values: dict[str, Any]) -> Any:
        fields, record = fields_of(kind), kind.__new__(kind)
        for name, field in fields.items():
            if name in values:
                if is_built_in(kind):
                    check_field(kind, name, values[name])
                set_field(record, name, values.pop(name))
            elif field.default is not MISSING:
                set_field(record, name, clone(field.default, {}))
            elif field.required:
                raise InvalidValueError(f"its {kind.__name__} has no {name}. Give that field a default")
        for name, value in values.items():
            # What a game's own code has put on the object, beside its fields.
            if is_built_in(kind) or name.startswith("__") or callable(getattr(kind, name, None)):
                raise InvalidValueError(f"a {kind.__name__} has no field {name[:60]!r}")
            if hasattr(record, "__dict__"):
                vars(record)[name] = value
        return record
