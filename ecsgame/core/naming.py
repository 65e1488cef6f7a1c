"""The function of a scene or a prefab stands for its name."""

from collections.abc import Callable
from typing import Any, overload

Named = str | Callable[..., Any]


@overload
def name_of(named: Named) -> str: ...
@overload
def name_of(named: None) -> None: ...
def name_of(named: Named | None) -> str | None:
    return named.__name__.rstrip("_") if callable(named) else named


def names_of(several: Any) -> Any:
    """Whatever is not a tuple or a list is left for its reader to refuse."""
    return tuple(map(name_of, several)) if isinstance(several, tuple | list) else several
