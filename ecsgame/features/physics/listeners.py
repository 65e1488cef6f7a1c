"""The functions that have asked to hear of contacts, and which of them hear of a given pair."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ecsgame.errors import InvalidValueError
from ecsgame.features.physics.contact import Contact

Callback = Callable[[Contact], object]
# Each listener with whether it wants the pair the other way round.
Audience = tuple[tuple["Listener", bool], ...]


@dataclass(eq=False, slots=True)
class Listener:
    begin: Callback | None
    pre_solve: Callback | None
    post_solve: Callback | None
    separate: Callback | None
    between: tuple[str, str] | None
    priority: float
    cancelled: bool = False

    def __post_init__(self) -> None:
        for callback in (self.begin, self.pre_solve, self.post_solve, self.separate):
            if not (callback is None or callable(callback)):
                raise TypeError(f"a contact listener is a function that takes the contact, not {callback!r}")
        if self.between is not None:
            pair: Any = self.between
            if isinstance(pair, str) or len(pair) != 2 or not all(isinstance(tag, str) for tag in pair):
                raise InvalidValueError(f'between is two tags, as in ("bullet", "enemy"), not {pair!r}.')
            self.between = (pair[0], pair[1])
        if not self.priority <= float("inf"):
            raise InvalidValueError("a listener's priority must be a number, not nan.")


class Audiences:
    """Who hears of each pair, among a list of listeners that never changes."""

    def __init__(self, in_order: list[Listener]) -> None:
        self._in_order = in_order
        self._known: dict[Any, Audience] = {}

    def of(self, tags_a: frozenset[str], tags_b: frozenset[str], masks_match: bool) -> Audience:
        """Give just the tags that listeners name, so that there are few answers to remember."""
        key = (tags_a, tags_b, masks_match)
        found = self._known.get(key)
        if found is None:
            found = self._known[key] = self._gather(*key)
        return found

    def _gather(self, tags_a: frozenset[str], tags_b: frozenset[str], masks_match: bool) -> Audience:
        audience = []
        for listener in self._in_order:
            if listener.between is None:
                if masks_match:
                    audience.append((listener, False))
            elif listener.between[0] in tags_a and listener.between[1] in tags_b:
                audience.append((listener, False))
            elif listener.between[0] in tags_b and listener.between[1] in tags_a:
                audience.append((listener, True))
        return tuple(audience)


class Listeners:
    """Whenever one comes or goes, `version` rises and `audiences` is replaced."""

    def __init__(self) -> None:
        self.version = -1
        self._replace([])

    def add(self, listener: Listener) -> None:
        self._replace(sorted([*self.in_order, listener], key=lambda it: it.priority))

    def cancel(self, listener: Listener) -> None:
        listener.cancelled = True
        self._replace([it for it in self.in_order if it is not listener])

    def _replace(self, listeners: list[Listener]) -> None:
        self.in_order = listeners
        self.tag_pairs = frozenset(it.between for it in listeners if it.between)
        self.hear_separate = any(it.separate is not None for it in listeners)
        self.version += 1
        self.audiences = Audiences(listeners)


def is_veto(answer: Any) -> bool:
    """Whether a listener returned False, be it Python's or NumPy's. A zero or an empty list is no veto."""
    return (answer.item() if getattr(answer, "shape", None) == () else answer) is False
