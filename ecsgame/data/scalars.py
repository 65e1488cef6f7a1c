"""Checking single values against their annotations, with pydantic."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Literal

from ecsgame.core.annotations import Hint, interpret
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


@lru_cache(maxsize=1024)
def check_for(annotation: Any) -> Check:
    """A function that returns a value as the annotated type, or refuses it."""
    hint = interpret(annotation)
    if hint.base is Literal and all(isinstance(choice, str) for choice in hint.choices):
        return lambda value: _choose(value, hint.choices)
    plain = _plain_check(hint)
    if plain is None:
        return _full_check(annotation)

    def check(value: Any) -> Any:
        checked = plain(value)
        return _full_check(annotation)(value) if checked is None else checked

    return check


def _plain_check(hint: Hint) -> Check | None:
    """Passes the usual right values and gives None for the rest. Loading pydantic would slow every start."""
    base = hint.base
    if hint.marks or base not in ((float, int) if hint.limits else (float, int, str, bool)):
        return None
    if base in (str, bool):
        return lambda value: value if type(value) is base else None
    least, below, most = (
        {"ge": -LARGEST_PLAIN, "gt": -LARGEST_PLAIN, "le": LARGEST_PLAIN} | hint.limits
    ).values()
    return lambda value: (
        base(value) if type(value) in (base, int) and least <= value <= most and below < value else None
    )


@lru_cache(maxsize=1024)
def _full_check(annotation: Any) -> Check:
    from pydantic import ConfigDict, PydanticUserError, TypeAdapter, ValidationError

    hint = interpret(annotation)
    base = hint.base
    config = ConfigDict(allow_inf_nan=False, strict=base in (float, int, bool, str))
    try:
        validate = TypeAdapter(annotation, config=config).validator.validate_python
    except PydanticUserError:
        raise InvalidValueError(f"a game file cannot give a {getattr(base, '__name__', base)}.") from None

    words = [it for part in hint.parts() for it in part.choices if isinstance(it, str)]
    choices = [] if hint.holds(str) else words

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


def _respelt(value: Any, choices: list[str]) -> Any:
    if type(value) in (list, tuple):
        return type(value)(_respelt(item, choices) for item in value)
    return in_any_case(value.strip(), choices) if type(value) is str else value
