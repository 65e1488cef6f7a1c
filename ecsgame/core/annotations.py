"""What a type annotation says. Reading, checks, the schema, snapshots and tweens all ask here."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from annotated_types import Ge, Gt, Le

from ecsgame.core.kinds import Kind

SOURCE_SUFFIX = "_source"


@dataclass(frozen=True)
class Hint:
    annotation: Any
    #: The class without its arguments, or else UnionType, Literal or Any.
    base: Any
    #: A union's members, or what a container holds.
    items: tuple["Hint", ...]
    #: Whether it is a tuple with one value for each of `items`.
    fixed: bool
    #: The values of a Literal or an Enum.
    choices: tuple[Any, ...]
    kind: Kind | None
    #: Any of "ge", "gt" and "le".
    limits: dict[str, float]
    #: What else `Annotated` was given.
    marks: tuple[Any, ...]

    @property
    def is_text(self) -> bool:
        return self.base is str or bool(self.choices)

    @property
    def members(self) -> list["Hint"]:
        """Those of a union that a file can write. Anything else is a union of one."""
        if self.base is not UnionType or get_origin(self.annotation) is Annotated:
            return [self]
        return [it for it in self.items if it.base not in (NoneType, Callable)]

    def parts(self) -> Iterator["Hint"]:
        """Itself and all that is inside it."""
        yield self
        for item in self.items:
            yield from item.parts()

    def holds(self, *wanted: object) -> bool:
        """Whether any of these classes or kinds is anywhere in it."""
        return any(part.base in wanted or part.kind in wanted for part in self.parts())


def interpret(annotation: Any) -> Hint:
    bare, *marks = get_args(annotation) if get_origin(annotation) is Annotated else (annotation,)
    base, arguments = get_origin(bare) or bare, get_args(bare)
    choices = arguments if base is Literal else ()
    if isinstance(base, type):
        base = _as_running(base)
        choices = tuple(member.value for member in base) if issubclass(base, Enum) else ()
    return Hint(
        annotation,
        base=UnionType if base is Union else base,
        items=() if choices else tuple(interpret(it) for it in arguments if it is not ...),
        fixed=base is tuple and bool(arguments) and ... not in arguments,
        choices=choices,
        kind=next((mark for mark in marks if isinstance(mark, Kind)), None),
        limits={
            key: it for mark in marks if isinstance(mark, Ge | Gt | Le) for key, it in asdict(mark).items()
        },
        marks=tuple(mark for mark in marks if not isinstance(mark, Kind | Ge | Gt | Le)),
    )


def _as_running(kind: type[Any]) -> Any:
    """The class in use, for one from the uncompiled copy of a module that annotations are read from."""
    if kind.__module__.startswith("ecsgame.") and kind.__module__.endswith(SOURCE_SUFFIX):
        return getattr(sys.modules[kind.__module__.removesuffix(SOURCE_SUFFIX)], kind.__name__)
    return kind
