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


def storable(prefabs: Any) -> Any:
    """A plugin's prefab, or several, by name, so as to outlast a save or a live edit. Others are kept."""
    if isinstance(prefabs, tuple | list):
        return type(prefabs)(map(storable, prefabs))
    return name_of(prefabs) if hasattr(prefabs, "_is_prefab") else prefabs
