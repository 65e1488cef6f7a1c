"""Load-time checks of components whose files or fields must agree with each other."""

from collections.abc import Callable
from typing import Any

from ecsgame.components.kinds import Kind
from ecsgame.data.problems import Place
from ecsgame.data.reading import Reader

# Each raises an EcsGameError, and tells `reader.names` of any names that the component defines or uses.
CHECKS: dict[type[Any], Callable[[Any, Reader, Place], None]] = {}


def check_component(component: Any, reader: Reader, place: Place) -> None:
    """Only a component with no expression in it can be checked before it is spawned."""
    if callable(getattr(component, "events", None)):
        reader.names.defined[Kind.EVENT.value].update(component.events())
    if type(component) in CHECKS:
        CHECKS[type(component)](component, reader, place)
