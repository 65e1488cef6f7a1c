"""Turning values into JSON data from which they can be made again exactly.

Whatever JSON lacks is a table with one key, which begins with $: {"$tuple": [1, 2]}. Every list, table and
object is numbered as it is finished, and {"$same": 7} stands for one that was met before.
"""

import zlib
from array import array
from base64 import b64encode
from collections import deque
from collections.abc import Iterable
from enum import Enum
from fractions import Fraction
from math import isfinite
from random import Random
from typing import Any

from ecsgame.core.fields import fields_of, is_built_in, is_record
from ecsgame.core.pictures import Picture
from ecsgame.core.scalars import plain
from ecsgame.core.stored.classes import check_field, stored_name
from ecsgame.errors import InvalidValueError
from ecsgame.geometry.shapes import Shape
from ecsgame.geometry.vec import Vec

DEEPEST = 64
PLAIN = frozenset([type(None), bool, int, str])
# Defaults of these types can be compared with a value, and are then left out.
COMPARABLE = PLAIN | {float, tuple}


class UnstorableError(InvalidValueError):
    """`path` leads to the culprit, by keys, classes and fields."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.path: list[Any] = []


class Encoder:
    def __init__(self, classes: dict[str, type[Any]]) -> None:
        self._classes = {name: kind for name, kind in classes.items() if is_built_in(kind)}
        # By id. The value is held as well, so that its id cannot come to mean another.
        self._numbers: dict[int, tuple[int, Any]] = {}
        self._open: set[int] = set()

    def encode(self, value: Any) -> Any:
        kind = type(value)
        if kind in PLAIN:
            return value
        if isinstance(value, float):
            return float(value) if isfinite(value) else {"$float": str(value)}
        if (scalar := plain(value)) is not value:
            return self.encode(scalar)
        if id(value) in self._numbers:
            return {"$same": self._numbers[id(value)][0]}
        if id(value) in self._open:
            raise UnstorableError(f"a {kind.__name__} that contains itself. Refer to entities by their ids")
        if len(self._open) > DEEPEST:
            raise UnstorableError(f"values nested deeper than the limit of {DEEPEST}")
        self._open.add(id(value))
        data = self._compound(value, kind)
        self._open.remove(id(value))
        self._numbers[id(value)] = (len(self._numbers), value)
        return data

    def _compound(self, value: Any, kind: type[Any]) -> Any:
        if is_record(kind):
            return {self._tag(kind): self._fields(value, kind)}
        if kind is list:
            return self._items(value)
        if kind is dict:
            if all(type(key) is str and not key.startswith("$") for key in value):
                return {key: self._at(key, item) for key, item in value.items()}
            return {"$dict": [[self.encode(key), self._at(key, item)] for key, item in value.items()]}
        if kind is tuple or (isinstance(value, tuple) and is_built_in(kind) and kind is not Vec):
            return {"$tuple": self._items(value)}
        if kind in (set, frozenset):
            return {f"${kind.__name__}": self._items(sorted(value, key=repr))}
        if kind is deque:
            return {"$deque": [value.maxlen, *self._items(value)]}
        if kind is array:
            return {"$array": [value.typecode, *self._items(value)]}
        if kind in (bytes, bytearray):
            return {f"${kind.__name__}": value.hex()}
        if isinstance(value, Picture):
            return {"$picture": [*value.size, b64encode(zlib.compress(value.to_image().tobytes())).decode()]}
        if kind is Fraction:
            return {"$fraction": [value.numerator, value.denominator]}
        if kind is Random:
            return {"$random": self._items(value.getstate())}
        if isinstance(value, Shape):
            return {self._tag(kind): self._items(value.arguments())}
        if isinstance(value, Enum):
            return {self._tag(kind): [self.encode(value.value)]}
        if isinstance(value, tuple) and hasattr(kind, "_fields"):
            return {self._tag(kind): self._items(value)}
        if callable(value):
            name = getattr(value, "__qualname__", kind.__name__)
            raise UnstorableError(f"the Python callable {name}. Keep a name for it there instead")
        raise UnstorableError(f"a {kind.__name__}. Use dataclasses, enums, numbers, text and containers")

    def _fields(self, value: Any, kind: type[Any]) -> dict[str, Any]:
        fields, built_in, data = fields_of(kind), is_built_in(kind), {}
        extras = [] if built_in else [name for name in getattr(value, "__dict__", ()) if name not in fields]
        for name in [*fields, *extras]:
            if not hasattr(value, name):
                continue
            part = getattr(value, name)
            default = fields[name].default if built_in else None
            # -0.0 equals a default of 0.0, but a digest tells them apart.
            if built_in and type(part) in COMPARABLE and part == default and "-0.0" not in repr(part):
                continue
            try:
                data[name] = self.encode(part)
            except UnstorableError as error:
                error.path[:0] = [kind, name]
                raise
            try:
                if built_in:
                    check_field(kind, name, part)
            except InvalidValueError as error:
                raise UnstorableError(f"a wrong value: {error}") from None
        return data

    def _items(self, values: Iterable[Any]) -> list[Any]:
        return [self.encode(item) for item in values]

    def _at(self, key: Any, value: Any) -> Any:
        try:
            return self.encode(value)
        except UnstorableError as error:
            error.path.insert(0, key)
            raise

    def _tag(self, kind: type[Any]) -> str:
        name = stored_name(kind)
        if is_built_in(kind) and name not in self._classes:
            raise UnstorableError(f"a {kind.__name__}, which is part of the engine and not data")
        if self._classes.setdefault(name, kind) is not kind:
            raise UnstorableError(f"one of two classes that are both called {kind.__name__}. Rename one")
        return f"${name}"
