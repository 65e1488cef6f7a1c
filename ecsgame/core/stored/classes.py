"""The classes that a stored value may name, and what the fields of the built-in ones may hold."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import is_dataclass
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from ecsgame.core.audio import Sound
from ecsgame.core.events import Event
from ecsgame.core.fields import as_running, fields_of
from ecsgame.core.scalars import plain
from ecsgame.core.scenes import SceneChange
from ecsgame.core.schedule import System
from ecsgame.core.view import View
from ecsgame.errors import InvalidValueError
from ecsgame.geometry.shapes import Box, Circle, Polygon, Segment
from ecsgame.geometry.vec import Vec

Test = Callable[[Any], bool]


def is_built_in(kind: type[Any]) -> bool:
    return kind.__module__.startswith("ecsgame.")


def stored_name(kind: type[Any]) -> str:
    """It names no module, so that a class may move."""
    return f"{'ecsgame' if is_built_in(kind) else 'game'}.{kind.__name__}"


@cache
def built_in_classes() -> dict[str, type[Any]]:
    modules = [
        module
        for name, module in sys.modules.items()
        if name.startswith("ecsgame.")
        and name.rpartition(".")[2] in ("components", "layers", "motion", "tags", "entity_vars")
    ]
    declared = (it for module in modules for it in vars(module).values() if isinstance(it, type))
    components = [as_running(kind) for kind in declared if is_dataclass(kind) and is_built_in(kind)]
    others = [Box, Circle, Polygon, Segment, Event, SceneChange, Sound, Vec, View]
    return {stored_name(kind): kind for kind in [*components, *others]}


def known_classes(own: Iterable[type[Any]]) -> dict[str, type[Any]]:
    """The built-in classes, `own` ones, and those in their fields' annotations. Later ones win a name."""
    known = dict(built_in_classes())

    def learn(annotation: Any, seen: set[type[Any]]) -> None:
        for argument in get_args(annotation):
            learn(argument, seen)
        if isinstance(annotation, type) and not is_built_in(annotation) and annotation not in seen:
            seen.add(annotation)
            for field in fields_of(annotation).values() if is_dataclass(annotation) else ():
                learn(field.annotation, seen)
            known[stored_name(annotation)] = annotation

    for kind in own:
        learn(kind, set())
    return known


def check_field(kind: Any, name: str, value: Any) -> None:
    """The engine's systems rely on the types in its own components. A game's classes may hold anything."""
    if not _field_tests(kind)[name](value):
        raise InvalidValueError(f"{kind.__name__}.{name} cannot be {_brief(value)}")


def check_state(system: System, state: Any) -> None:
    """The annotation of a built-in system's `load_state` gives the layout of what it stores."""
    annotation = get_type_hints(system.load_state).get("state", Any) if is_built_in(type(system)) else Any
    if not _test_for(annotation)(state):
        raise InvalidValueError(f"what it holds for the {type(system).__name__} makes no sense")


def _brief(value: Any) -> str:
    return repr(value)[:40] if isinstance(value, str | float | NoneType) else f"this {type(value).__name__}"


@cache
def _field_tests(kind: Any) -> dict[str, Test]:
    return {name: _test_for(field.annotation) for name, field in fields_of(kind).items()}


def _test_for(annotation: Any) -> Test:
    """As lenient as the systems are: one sort of number or sequence stands for another."""
    origin, arguments = get_origin(annotation) or annotation, get_args(annotation)
    if origin is Annotated:
        return _test_for(arguments[0])
    if origin is Literal:
        return lambda value: value in arguments
    if origin in (int, float, bool, Fraction):
        return lambda value: isinstance(plain(value), int | float | Fraction)
    tests = [_test_for(argument) for argument in arguments if argument is not ...]
    if origin in (Union, UnionType):
        return lambda value: any(test(value) for test in tests)
    if origin is tuple and tests and ... not in arguments:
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
        kind = as_running(origin)
        return lambda value: isinstance(value, kind)
    return lambda value: True
