"""A component's declared fields, from which validation, schemas, dumps and the reference are derived."""

import dataclasses
import importlib.util
import sys
from collections import deque
from functools import cache, cached_property, lru_cache
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from types import ModuleType
from typing import Any, get_type_hints

from ecsgame.core.annotations import SOURCE_SUFFIX, Hint, interpret

CONTAINERS = (list, dict, set, deque)


@dataclasses.dataclass(frozen=True)
class Field:
    """`settable` is false for run-time state. `default` is `dataclasses.MISSING` where there is none."""

    name: str
    annotation: Any
    default: Any
    settable: bool

    @cached_property
    def hint(self) -> Hint:
        return interpret(self.annotation)

    @property
    def required(self) -> bool:
        return self.settable and self.default is dataclasses.MISSING


class OpenFields(dict[str, Field]):
    """The fields of a class that keeps any other attribute in the table that its `_OPEN` names.

    Only the declared ones are listed, but any other is found, with the type that `_annotation_of` gives it.
    """

    def __init__(self, kind: Any, declared: dict[str, Field]) -> None:
        super().__init__(declared)
        self.table: str = kind._OPEN
        self._kind = kind

    def __contains__(self, name: Any) -> bool:
        return name in list(self) or (name[:1].isalpha() and name.casefold() not in list(self))

    def __missing__(self, name: str) -> Field:
        return Field(name, self._kind._annotation_of(name), None, True)


def is_built_in(kind: type[Any]) -> bool:
    return kind.__module__.startswith("ecsgame.")


def is_record(kind: type[Any]) -> bool:
    """Whether it is a dataclass whose fields are all that it holds."""
    return hasattr(kind, "__dataclass_fields__") and not issubclass(kind, CONTAINERS)


def fields_of(kind: Any) -> dict[str, Field]:
    """The fields of a dataclass, compiled or not."""
    return _read_fields(kind)


@lru_cache(maxsize=1024)
def _read_fields(kind: Any) -> dict[str, Field]:
    declared = as_declared(kind)
    try:
        hints = get_type_hints(declared, include_extras=True)
    except NameError:
        # A class defined in a function may name types that cannot be looked up from outside.
        hints = {}
    found = {}
    for field in dataclasses.fields(declared):
        default = field.default if field.default_factory is dataclasses.MISSING else field.default_factory()
        annotation = hints.get(field.name, field.type if isinstance(field.type, type) else Any)
        found[field.name] = Field(field.name, annotation, default, field.init)
    return OpenFields(declared, found) if hasattr(declared, "_OPEN") else found


def as_declared(kind: Any) -> Any:
    """Compiling strips a class of its annotations, so they are read from a second, uncompiled copy."""
    file = getattr(sys.modules.get(kind.__module__), "__file__", None) or ""
    if not (kind.__module__.startswith("ecsgame.") and file.endswith(tuple(EXTENSION_SUFFIXES))):
        return kind
    return getattr(_source_module(kind.__module__, file), kind.__name__)


@cache
def _source_module(name: str, binary: str) -> ModuleType:
    source = Path(binary).with_name(f"{name.rpartition('.')[2]}.py")
    spec = importlib.util.spec_from_file_location(name + SOURCE_SUFFIX, source)
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
