"""Finding the field that holds the wrong sort of value, once something has failed on a component."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import is_dataclass
from numbers import Real
from os import PathLike
from types import NoneType, UnionType
from typing import Any

from ecsgame.core.annotations import Hint
from ecsgame.core.fields import fields_of, is_built_in
from ecsgame.core.kinds import Kind
from ecsgame.errors import brief

WORDS: dict[Any, str] = {float: "a number", int: "a whole number", str: "text", dict: "a dict"}


def misfit_in(component: Any) -> str | None:
    """Such as "radius takes a number, not '5'". Widgets and the like are looked into."""
    if isinstance(component, list | tuple):
        return next(filter(None, map(misfit_in, component)), None)
    kind = type(component)
    if not (is_dataclass(kind) and is_built_in(kind)):
        return None
    for field in fields_of(kind).values():
        value = getattr(component, field.name, field.default)
        if not field.settable or value is field.default:
            continue
        if not _fits(field.hint, value):
            is_shown = field.hint.kind is Kind.LIVE_TEXT and _is_number(value)
            remedy = f". Write str({value})" if is_shown else ""
            return f"{field.name} takes {_described(field.hint)}, not {brief(value)}{remedy}"
        if inner := misfit_in(value):
            return f"in its {field.name}, {inner}"
    return None


def _is_number(value: object) -> bool:
    return isinstance(value, Real)


def _fits(hint: Hint, value: Any) -> bool:
    """Lenient, since a field that is blamed in error hides the real cause."""
    if hint.base is UnionType:
        return any(_fits(it, value) for it in hint.items)
    if hint.base is NoneType:
        return value is None
    if hint.base in (float, int):
        return _is_number(value)
    if hint.is_text:
        return isinstance(value, str | PathLike) or callable(value) or hint.kind is Kind.IMAGE
    if hint.base in (tuple, list, Sequence):
        if isinstance(value, str) or not hasattr(value, "__iter__"):
            return False
        if hint.fixed:
            return len(items := list(value)) == len(hint.items) and all(map(_fits, hint.items, items))
        return all(_fits(hint.items[0], it) for it in value) if hint.items else True
    if hint.base in (dict, Mapping):
        return isinstance(value, Mapping)
    if hint.base is Callable:
        return callable(value)
    return hint.base is Any or not isinstance(hint.base, type) or isinstance(value, hint.base)


def _described(hint: Hint) -> str:
    if hint.kind is Kind.COLOR:
        return 'a colour such as "gold" or (255, 215, 0)'
    if hint.kind in (Kind.DURATION, Kind.INTERVAL):
        return 'seconds, or text such as "30 ticks"'
    if hint.base is UnionType:
        members = [it for it in hint.items if it.base not in (NoneType, Callable)]
        return " or ".join(dict.fromkeys(map(_described, members)))
    if hint.choices:
        return f"one of {', '.join(map(str, hint.choices))}"
    if hint.fixed and all(it.base in (float, int) for it in hint.items):
        return "a pair of numbers" if len(hint.items) == 2 else f"{len(hint.items)} numbers"
    if hint.base in (tuple, list, Sequence):
        return f"a list, with each item {_described(hint.items[0])}" if hint.items else "a list"
    return WORDS.get(hint.base) or f"a {getattr(hint.base, '__name__', 'value')}"
