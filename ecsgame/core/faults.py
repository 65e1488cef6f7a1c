"""Naming the entity whose data a system could not use."""

from collections.abc import Iterator
from contextlib import contextmanager

from ecsgame.errors import EcsGameError, InvalidValueError

# What a wrong value in a field makes arithmetic or a look-up raise.
BAD_DATA = (EcsGameError, TypeError, ValueError, AttributeError, ArithmeticError, LookupError)


def fault(entity: int, what: str, cause: object) -> InvalidValueError:
    """It keeps the traceback of an exception, which may lead into a game's script."""
    text = f"there is no item {cause}" if type(cause) is KeyError else str(cause).rstrip(".")
    error = InvalidValueError(f"entity {entity}: {what}: {text}{'' if text.endswith('?') else '.'}")
    return error.with_traceback(getattr(cause, "__traceback__", None))


@contextmanager
def blaming(entity: int, what: str) -> Iterator[None]:
    """A loop over many entities uses `try` instead, which costs nothing."""
    try:
        yield
    except BAD_DATA as error:
        raise fault(entity, what, error) from None
