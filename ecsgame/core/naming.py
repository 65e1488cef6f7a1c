"""The function of a scene or a prefab stands for its name."""

from collections.abc import Callable
from typing import Any

Named = str | Callable[..., Any]


def name_of(named: Named) -> str:
    return named.__name__.rstrip("_") if callable(named) else named
