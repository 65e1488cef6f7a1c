"""`world.spawn_many`: a crowd of entities from one model, with a list for each field that varies."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

import cython

from ecsgame.core.copying import clone
from ecsgame.core.fields import is_record
from ecsgame.core.records import Reader
from ecsgame.core.tags import Tags
from ecsgame.errors import InvalidValueError, NotFoundError, suggest

if not cython.compiled:
    set_attribute = object.__setattr__


def build_crowd(count: int, models: tuple[Any, ...], prefab: Any, each: Mapping[str, Any]) -> list[Any]:
    """The components of each entity, by class. `prefab` is None, or a function that gives the first."""
    row: cython.Py_ssize_t = 0
    parts: dict[Any, Any]
    values: list[Any]
    columns = {path: _as_list(path, given, count) for path, given in each.items()}
    crowd: list[Any] = [{} if prefab is None else prefab() for _ in range(count)]
    own = set()
    for model in models:
        if type(model) in own:
            raise InvalidValueError(f"an entity can have only one {type(model).__name__}.")
        own.add(type(model))
        _give_copies(crowd, model)
    for path, values in columns.items() if count else ():
        kind, name = _find_field(path, crowd[0])
        try:
            for row in range(len(crowd)):
                parts = crowd[row]
                if kind not in own:
                    # A prefab may hand the same object to every entity.
                    parts[kind] = clone(parts[kind], {})
                value = values[row]
                if value != value:
                    raise ValueError("that is not a number")
                set_attribute(parts[kind], name, value)
        except (TypeError, ValueError, OverflowError, KeyError) as error:
            raise InvalidValueError(f"{path} cannot be {values[row]!r}, in row {row}: {error}.") from None
        own.add(kind)
    return crowd


def _give_copies(crowd: list[Any], model: Any) -> None:
    parts: dict[Any, Any]
    kind = type(model)
    reader: Reader = Reader(kind)
    values = None if kind is Tags else reader.values_of(model)
    for parts in crowd:
        parts[kind] = clone(model, {}) if values is None else reader.make(values)


def _as_list(path: str, given: Any, count: int) -> list[Any]:
    if isinstance(given, str) or not hasattr(given, "__len__") or len(given) != count:
        raise InvalidValueError(f"{path} needs a list or an array of {count:,} values, one for each entity.")
    if not hasattr(given, "tolist"):
        return list(given)
    items: list[Any] = given.tolist()
    return [tuple(item) for item in items] if getattr(given, "ndim", 1) > 1 else items


def _find_field(path: str, parts: dict[Any, Any]) -> tuple[Any, str]:
    known = {
        f"{kind.__name__}.{field.name}": (kind, field.name)
        for kind in parts
        if is_record(kind) and not kind.__dataclass_params__.frozen
        for field in fields(kind)
    }
    if path not in known:
        hint = suggest(path, known) or ' Name a field of a component that they have, as in "Position.x".'
        raise NotFoundError(f"the new entities have no field {path!r}.{hint}")
    return known[path]
