"""Deep copies for snapshots. Unlike `copy.deepcopy`, it is quick on components and leaves callbacks alone."""

import copy
from dataclasses import MISSING, fields
from enum import Enum
from fractions import Fraction
from functools import cache, partial
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any

import cython

from ecsgame.core.fields import is_record
from ecsgame.core.tags import Tags
from ecsgame.core.watched import Watched
from ecsgame.errors import EcsGameError
from ecsgame.geometry.shapes import Shape
from ecsgame.geometry.vec import Vec

if not cython.compiled:
    set_attribute = object.__setattr__

SCALARS = frozenset([type(None), bool, int, float, str, bytes, Fraction, Tags])
SHARED = (Shape, Enum, type, FunctionType, BuiltinFunctionType, MethodType, partial)
# A key that no object's id can be. It tells a `__deepcopy__` who is asking.
FOR_SNAPSHOT = 0


def set_field(record: Any, name: str, value: Any) -> None:
    """Even a frozen record's. A Collider or a Body tells its world."""
    if isinstance(record, Watched):
        setattr(record, name, value)
    else:
        set_attribute(record, name, value)


def clone(value: Any, copies: dict[int, Any]) -> Any:
    """`copies` maps the id of each original to its copy, so that what was shared stays shared."""
    kind: Any = type(value)
    if kind in SCALARS:
        return value
    if id(value) in copies:
        return copies[id(value)]
    names = _field_names(kind)
    if names is not None:
        twin = copies[id(value)] = kind.__new__(kind)
        extras = getattr(value, "__dict__", None) if kind.__dictoffset__ else None
        for name in names if extras is None or extras.keys() <= names.keys() else names | extras:
            part = getattr(value, name, MISSING)
            if part is not MISSING:
                set_attribute(twin, name, part if type(part) in SCALARS else clone(part, copies))
        return twin
    if kind is tuple or kind is Vec:
        if SCALARS.issuperset(map(type, value)):
            return value
        return tuple.__new__(kind, [clone(item, copies) for item in value])
    if kind is list:
        items = copies[id(value)] = list(value)
        if not SCALARS.issuperset(map(type, value)):
            items[:] = [clone(item, copies) for item in value]
        return items
    if kind is dict:
        entries = copies[id(value)] = dict(value)
        entries.update({key: clone(item, copies) for key, item in value.items()})
        return entries
    if kind is MethodType and id(value.__self__) in copies:
        return MethodType(value.__func__, copies[id(value.__self__)])
    if isinstance(value, SHARED):
        return value
    copies[FOR_SNAPSHOT] = True
    try:
        return copy.deepcopy(value, copies)
    except (TypeError, ValueError, copy.Error) as error:
        raise EcsGameError(f"a {kind.__name__} cannot be copied into a snapshot ({error}).") from None


@cache
def _field_names(kind: type[Any]) -> dict[str, None] | None:
    return dict.fromkeys(field.name for field in fields(kind)) if is_record(kind) else None
