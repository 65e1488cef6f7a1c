"""The classes that a stored value may name, and what the fields of the built-in ones may hold."""

from collections.abc import Callable, Iterable
from dataclasses import is_dataclass
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, get_type_hints

from ecsgame.core.annotations import Hint, interpret
from ecsgame.core.audio import Sound
from ecsgame.core.entity_vars import Vars
from ecsgame.core.events import Event
from ecsgame.core.fields import fields_of, is_built_in
from ecsgame.core.scalars import plain
from ecsgame.core.scenes import SceneChange
from ecsgame.core.schedule import System
from ecsgame.core.tags import Tags
from ecsgame.core.view import View
from ecsgame.errors import InvalidValueError
from ecsgame.geometry.compound import Compound
from ecsgame.geometry.shapes import Box, Circle, Polygon, Segment
from ecsgame.geometry.vec import Vec

Test = Callable[[Any], bool]

CORE_CLASSES = (Box, Circle, Compound, Polygon, Segment, Event, SceneChange, Sound, Tags, Vars, Vec, View)


def stored_name(kind: type[Any]) -> str:
    """It names no module, so that a class may move."""
    return f"{'ecsgame' if is_built_in(kind) else 'game'}.{kind.__name__}"


def known_classes(kinds: Iterable[type[Any]]) -> dict[str, type[Any]]:
    """The core's classes, `kinds`, and those in their fields' annotations. Later ones win a name."""
    known: dict[str, type[Any]] = {stored_name(kind): kind for kind in CORE_CLASSES}

    def learn(hint: Hint, seen: set[type[Any]]) -> None:
        for kind in (part.base for part in hint.parts() if not part.items):
            if isinstance(kind, type) and kind not in seen:
                seen.add(kind)
                for field in fields_of(kind).values() if is_dataclass(kind) else ():
                    learn(field.hint, seen)
                if is_dataclass(kind) or not is_built_in(kind):
                    known[stored_name(kind)] = kind

    for kind in kinds:
        learn(interpret(kind), set())
    return known


def check_field(kind: Any, name: str, value: Any) -> None:
    """The engine's systems rely on the types in its own components. A game's classes may hold anything."""
    if not _field_tests(kind)[name](value):
        raise InvalidValueError(f"{kind.__name__}.{name} cannot be {_brief(value)}")


def check_state(system: System, state: Any) -> None:
    """The annotation of a built-in system's `load_state` gives the layout of what it stores."""
    annotation = get_type_hints(system.load_state).get("state", Any) if is_built_in(type(system)) else Any
    if not _test_for(interpret(annotation))(state):
        raise InvalidValueError(f"what it holds for the {type(system).__name__} makes no sense")


def _brief(value: Any) -> str:
    return repr(value)[:40] if isinstance(value, str | float | NoneType) else f"this {type(value).__name__}"


@cache
def _field_tests(kind: Any) -> dict[str, Test]:
    return {name: _test_for(field.hint) for name, field in fields_of(kind).items()}


def _test_for(hint: Hint) -> Test:
    """As lenient as the systems are: one sort of number or sequence stands for another."""
    origin, tests = hint.base, [_test_for(item) for item in hint.items]
    if origin is Literal:
        return lambda value: value in hint.choices
    if origin in (int, float, bool, Fraction):
        return lambda value: isinstance(plain(value), int | float | Fraction)
    if origin is str:
        return lambda value: isinstance(plain(value), str)
    if origin is UnionType:
        return lambda value: any(test(value) for test in tests)
    if hint.fixed:
        return lambda value: (
            isinstance(value, tuple | list)
            and len(value) == len(tests)
            and all(test(item) for test, item in zip(tests, value, strict=True))
        )
    if origin in (tuple, list) and tests:
        return lambda value: isinstance(value, tuple | list) and all(map(tests[0], value))
    if origin is dict and tests:
        return lambda value: (
            isinstance(value, dict) and all(map(tests[0], value)) and all(map(tests[1], value.values()))
        )
    if isinstance(origin, type) and origin is not Any:
        return lambda value: isinstance(value, origin)
    return lambda value: True
