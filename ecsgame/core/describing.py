"""Any value as readable JSON data that is the same compiled and uncompiled. For dumps and digests."""

import json
from array import array
from collections import deque
from collections.abc import Callable, Mapping
from datetime import date, time, timedelta
from enum import Enum
from fractions import Fraction
from functools import cache
from math import isfinite
from numbers import Number
from random import Random
from typing import Any

from ecsgame.core.fields import fields_of, is_record
from ecsgame.core.kinds import Kind
from ecsgame.core.scalars import plain
from ecsgame.geometry.shapes import Shape

# The ids of the values that enclose the one being described, to cut cycles.
Enclosing = tuple[int, ...]
DEEPEST = 50


def describe(value: Any, enclosing: Enclosing = ()) -> Any:
    kind: Any = type(value)
    if value is None or kind in (int, str, bool):
        return value
    if isinstance(value, float):
        return float(value) if isfinite(value) else str(value)
    if (scalar := plain(value)) is not value:
        return describe(scalar, enclosing)
    if id(value) in enclosing or len(enclosing) > DEEPEST:
        return "..."
    enclosing += (id(value),)
    if hasattr(kind, "__dataclass_fields__"):
        named = {name: describe(read(getattr(value, name, None)), enclosing) for name, read in _readers(kind)}
        return named if is_record(kind) else [named, _describe_items(value, enclosing)]
    return _describe_items(value, enclosing)


def _describe_items(value: Any, enclosing: Enclosing) -> Any:
    if isinstance(value, list | tuple | deque | array):
        return [describe(item, enclosing) for item in value]
    if isinstance(value, set | frozenset):
        return sorted((describe(item, enclosing) for item in value), key=json.dumps)
    if isinstance(value, Mapping):
        return {str(describe(key, enclosing)): describe(item, enclosing) for key, item in value.items()}
    return _describe_object(value, enclosing)


def _describe_object(value: Any, enclosing: Enclosing) -> Any:
    if isinstance(value, Shape):
        return {type(value).__name__.lower(): describe(value.arguments())}
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, Fraction | int | str | bytes | bytearray | complex | range):
        return str(value)
    if isinstance(value, Random):
        return describe(value.getstate())
    if callable(value) or type(value).__module__.startswith("ecsgame."):
        return getattr(value, "__qualname__", type(value).__name__)
    if hasattr(value, "tolist"):
        return describe(value.tolist(), enclosing)
    if isinstance(value, Number | date | time | timedelta):
        return str(value)
    slots = [name for base in type(value).__mro__ for name in getattr(base, "__slots__", ())]
    attributes = {name: getattr(value, name, None) for name in slots if not name.startswith("__")}
    return describe(attributes | getattr(value, "__dict__", {}), enclosing)


@cache
def _readers(kind: Any) -> list[tuple[str, Callable[[Any], Any]]]:
    """A compiled class converts what it is given to the declared type; these do the same for any class."""
    readers: list[tuple[str, Callable[[Any], Any]]] = []
    for field in fields_of(kind).values():
        holds = field.hint.holds
        if holds(Kind.MASK):
            readers.append((field.name, _as_mask))
        elif field.annotation is bool:
            readers.append((field.name, bool))
        else:
            readers.append((field.name, _as_floats if holds(float) and not holds(int) else _unchanged))
    return readers


def _as_mask(value: Any) -> Any:
    value = plain(value)
    return value & 0xFFFFFFFF if isinstance(value, int) else value


def _as_floats(value: Any) -> Any:
    value = plain(value)
    if isinstance(value, int) and value.bit_length() < 1000:
        return float(value)
    return [_as_floats(item) for item in value] if type(value) in (tuple, list) else value


def _unchanged(value: Any) -> Any:
    return value
