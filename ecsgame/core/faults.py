"""Naming the entity whose data a system could not use."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from ecsgame.core.misfits import misfit_in
from ecsgame.errors import EcsGameError, InvalidValueError

# What a wrong value in a field makes arithmetic or a look-up raise.
BAD_DATA = (EcsGameError, TypeError, ValueError, AttributeError, ArithmeticError, LookupError)


def fault(entity: int, what: str, cause: object) -> InvalidValueError:
    """It keeps the traceback of an exception, which may lead into a game's script."""
    text = f"there is no item {cause}" if type(cause) is KeyError else str(cause).rstrip(".")
    error = InvalidValueError(f"entity {entity}: {what}: {text}{'' if text.endswith('?') else '.'}")
    if _is_pythons(cause) or hasattr(cause, "_vague_about"):
        vars(error)["_vague_about"] = (entity, what)
    return error.with_traceback(getattr(cause, "__traceback__", None))


def clarify(error: InvalidValueError, entities: Mapping[int, Mapping[type[Any], Any]]) -> None:
    """Rewords a fault that only repeats what Python said, if a field of the wrong sort explains it."""
    entity, what = getattr(error, "_vague_about", (0, ""))
    for kind, component in entities.get(entity, {}).items():
        if kind.__name__ in what.split() and (misfit := misfit_in(component)):
            error.args = (f"entity {entity}: {kind.__name__}: {misfit}.",)


def drawing_fault(entity: int, component: Any, cause: Exception) -> InvalidValueError:
    reason = f"{misfit}." if _is_pythons(cause) and (misfit := misfit_in(component)) else cause
    return InvalidValueError(f"cannot draw the {type(component).__name__} of entity {entity}: {reason}")


def _is_pythons(cause: object) -> bool:
    return isinstance(cause, Exception) and not isinstance(cause, EcsGameError)


@contextmanager
def blaming(entity: int, what: str) -> Iterator[None]:
    """A loop over many entities uses `try` instead, which costs nothing."""
    try:
        yield
    except BAD_DATA as error:
        raise fault(entity, what, error) from None
