"""Checking single values against their annotations, with pydantic."""

from collections.abc import Callable
from dataclasses import asdict
from enum import Enum
from functools import lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from annotated_types import Ge, Gt, Le

from ecsgame.core.fields import parts_of
from ecsgame.core.kinds import Kind
from ecsgame.data.operators import check_data
from ecsgame.errors import InvalidValueError, brief, suggest
from ecsgame.formats.spelling import in_any_case

Check = Callable[[Any], Any]

LARGEST_PLAIN = 2**53

EXPECTED = {
    "float_type": "expected a number",
    "int_type": "expected a whole number",
    "bool_type": "expected true or false",
    "string_type": "expected text in quotes",
    "finite_number": "expected a finite number",
}


def unwrap(annotation: Any) -> tuple[Any, Kind | None]:
    """The type under any marks, and its Kind."""
    if get_origin(annotation) is not Annotated:
        return annotation, None
    base, *marks = get_args(annotation)
    return base, next((mark for mark in marks if isinstance(mark, Kind)), None)


def writable_members(annotation: Any) -> list[Any]:
    """The members of a union that a file can hold. Anything else is a union of one."""
    if get_origin(annotation) not in (Union, UnionType):
        return [annotation]
    return [
        it for it in get_args(annotation) if it is not NoneType and get_origin(it) is not get_origin(Check)
    ]


@lru_cache(maxsize=1024)
def check_for(annotation: Any) -> Check:
    """A function that returns a value as the annotated type, or refuses it."""
    base, _ = unwrap(annotation)
    if get_origin(base) is Literal and all(isinstance(choice, str) for choice in get_args(base)):
        return lambda value: _choose(value, get_args(base))
    plain = _plain_check(annotation)
    if plain is None:
        return _full_check(annotation)

    def check(value: Any) -> Any:
        checked = plain(value)
        return _full_check(annotation)(value) if checked is None else checked

    return check


def _plain_check(annotation: Any) -> Check | None:
    """Passes the usual right values and gives None for the rest. Loading pydantic would slow every start."""
    base, *marks = get_args(annotation) if get_origin(annotation) is Annotated else (annotation,)
    marks = [mark for mark in marks if not isinstance(mark, Kind)]
    if base in (str, bool) and not marks:
        return lambda value: value if type(value) is base else None
    if base not in (float, int) or not all(isinstance(mark, Ge | Gt | Le) for mark in marks):
        return None
    limits = {"ge": -LARGEST_PLAIN, "gt": -LARGEST_PLAIN, "le": LARGEST_PLAIN}
    for mark in marks:
        limits |= asdict(mark)
    least, below, most = limits.values()
    return lambda value: (
        base(value) if type(value) in (base, int) and least <= value <= most and below < value else None
    )


@lru_cache(maxsize=1024)
def _full_check(annotation: Any) -> Check:
    from pydantic import ConfigDict, PydanticUserError, TypeAdapter, ValidationError

    base, _ = unwrap(annotation)
    config = ConfigDict(allow_inf_nan=False, strict=base in (float, int, bool, str))
    try:
        validate = TypeAdapter(annotation, config=config).validator.validate_python
    except PydanticUserError:
        raise InvalidValueError(f"a game file cannot give a {getattr(base, '__name__', base)}.") from None

    choices = _choices_in(annotation)

    def check(value: Any) -> Any:
        if choices:
            value = _respelt(value, choices)
        if type(value) is float and base is int and value.is_integer():
            value = int(value)
        if type(value) is int:
            check_data(value)
        try:
            return validate(value)
        except ValidationError as error:
            detail = error.errors()[0]
            cause = EXPECTED.get(detail["type"]) or detail["msg"].replace("Input should", "should")
            raise InvalidValueError(f"{cause}, not {brief(value)}.") from None

    return check


def _choose(value: Any, choices: tuple[str, ...]) -> str:
    if isinstance(value, str) and (choice := in_any_case(value.strip(), choices)) in choices:
        return choice
    raise InvalidValueError(f"cannot be {brief(value)}.{suggest(str(value), choices)}")


def _choices_in(annotation: Any) -> list[str]:
    """The words of its literals and enums, unless it takes any text."""
    parts = list(parts_of(annotation))
    members = [it.value for part in parts if isinstance(part, type) and issubclass(part, Enum) for it in part]
    words = [word for part in parts if get_origin(part) is Literal for word in get_args(part)]
    return [] if str in parts else [word for word in (*words, *members) if isinstance(word, str)]


def _respelt(value: Any, choices: list[str]) -> Any:
    if type(value) in (list, tuple):
        return type(value)(_respelt(item, choices) for item in value)
    return in_any_case(value.strip(), choices) if type(value) is str else value


def is_text(base: Any) -> bool:
    return base is str or get_origin(base) is Literal or (isinstance(base, type) and issubclass(base, Enum))
