"""What the operators of expressions do, and the limits that keep their results small."""

import ast
import math
import operator
from collections.abc import Callable
from typing import Any

from ecsgame import maths
from ecsgame.core.scalars import PLAIN, plain
from ecsgame.errors import InvalidValueError, brief

LEAST_INTEGER, LARGEST_INTEGER = -(2**63), 2**63
# Characters of text and items of lists, at any depth, added together.
LARGEST_RESULT = 100_000
DEEPEST_RESULT = 16
NUMBERS = frozenset((int, float))
TO_SHOW = "To show a number, put it in braces in the text"


def whole(number: Any) -> int:
    """Fields such as Health.points are floats, and 6.0 is as whole as 6."""
    if isinstance(number, int) or (isinstance(number, float) and number.is_integer()):
        return int(number)
    remedy = " Use round(), floor() or ceil()." if isinstance(number, float) else ""
    raise InvalidValueError(f"expected a whole number, not {brief(number)}.{remedy}")


def _add(left: Any, right: Any) -> Any:
    if type(left) in NUMBERS and type(right) in NUMBERS:
        return left + right
    if isinstance(left, str) != isinstance(right, str):
        raise TypeError(f"+ joins text only to text, not {brief(left)} to {brief(right)}. {TO_SHOW}")
    if (
        isinstance(left, str | list)
        and isinstance(right, str | list)
        and len(left) + len(right) > LARGEST_RESULT
    ):
        raise _too_large()
    return left + right


def _multiply(left: Any, right: Any) -> Any:
    if type(left) in NUMBERS and type(right) in NUMBERS:
        return left * right
    text, times = (right, left) if isinstance(right, str) else (left, right)
    if isinstance(text, str) and isinstance(times, int | float):
        if len(text) * times > LARGEST_RESULT:
            raise _too_large()
        return text * whole(times)
    return _on_numbers(operator.mul)(left, right)


def _power(base: float, exponent: float) -> float:
    result = maths.pow(base, exponent)
    exact = isinstance(base, int) and isinstance(exponent, int) and exponent >= 0
    return base**exponent if exact and abs(result) < LARGEST_INTEGER else result


def _on_numbers(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def checked(left: Any, right: Any) -> Any:
        if not (isinstance(left, int | float) and isinstance(right, int | float)):
            raise TypeError(f"{brief(left)} and {brief(right)} are not both numbers")
        return operation(left, right)

    return checked


def _on_bits(operation: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *operands: operation(*(it if isinstance(it, bool) else whole(it) for it in operands))


OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
    ast.Add: _add,
    ast.Sub: operator.sub,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mult: _multiply,
    ast.Mod: _on_numbers(operator.mod),
    ast.BitAnd: _on_bits(operator.and_),
    ast.BitOr: _on_bits(operator.or_),
    ast.BitXor: _on_bits(operator.xor),
    ast.Invert: _on_bits(operator.invert),
    ast.Pow: _power,
}


def check_data(value: Any, room: int = LARGEST_RESULT, depth: int = DEEPEST_RESULT) -> int:
    """Refuses what is not finite, plain data within the limits. Returns the room that is left."""
    if type(value) not in PLAIN:
        value = plain(value)
    if isinstance(value, float):
        if not math.isfinite(value):
            raise InvalidValueError(f"expected a finite number, not {value}.")
    elif isinstance(value, int):
        if not LEAST_INTEGER <= value < LARGEST_INTEGER:
            raise InvalidValueError("a whole number is limited to 64 bits.")
    elif isinstance(value, str):
        room -= len(value)
    elif isinstance(value, (list, tuple, dict)):
        if depth == 0:
            raise InvalidValueError(f"lists are limited to {DEEPEST_RESULT} levels.")
        for item in value.values() if isinstance(value, dict) else value:
            room = check_data(item, room, depth - 1)
    elif value is not None:
        raise InvalidValueError(f"expected a number, text, true, false or a list, not {brief(value)}.")
    if room <= 0:
        raise _too_large()
    return room - 1


def _too_large() -> InvalidValueError:
    return InvalidValueError(f"a value is limited to {LARGEST_RESULT:,} characters or items.")
