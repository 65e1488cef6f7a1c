"""The functions that have asked to hear of contacts, and which of them hear of a given pair."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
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
        self.in_order = in_order
        self.places = {listener: place for place, listener in enumerate(in_order)}
        self._by_tags: dict[tuple[str, str] | None, list[Listener]] = {}
        for listener in in_order:
            self._by_tags.setdefault(listener.between, []).append(listener)
        self.tag_pairs = frozenset(filter(None, self._by_tags))
        self._known: dict[Any, Audience] = {}

    def of(self, tags_a: frozenset[str], tags_b: frozenset[str], masks_match: bool) -> Audience:
        """Give just the tags that listeners name, so that there are few answers to remember."""
        key = (tags_a, tags_b, masks_match)
        found = self._known.get(key)
        if found is None:
            found = self._known[key] = self._gather(*key)
        return found

    def _gather(self, tags_a: frozenset[str], tags_b: frozenset[str], masks_match: bool) -> Audience:
        flipped = dict.fromkeys(self._by_tags.get(None, ()) if masks_match else (), False)
        for first, second, flip in ((tags_b, tags_a, True), (tags_a, tags_b, False)):
            for one in first:
                for other in second:
                    flipped.update(dict.fromkeys(self._by_tags.get((one, other), ()), flip))
        return tuple((it, flipped[it]) for it in sorted(flipped, key=self.places.__getitem__))


class Listeners:
    """Adding and cancelling cost the same however many there are, since they are sorted only when needed."""

    def __init__(self) -> None:
        self._added: dict[Listener, None] = {}
        #: `audiences`, until a listener comes or goes.
        self.sorted: Audiences | None = None

    def add(self, listener: Listener) -> None:
        self._added[listener] = self.sorted = None

    def cancel(self, listener: Listener) -> None:
        listener.cancelled = True
        self.sorted = self._added.pop(listener, None)

    @property
    def audiences(self) -> Audiences:
        """A new object whenever a listener has come or gone."""
        if self.sorted is None:
            self.sorted = Audiences(sorted(self._added, key=attrgetter("priority")))
        return self.sorted

    @property
    def in_order(self) -> list[Listener]:
        return self.audiences.in_order


def is_veto(answer: Any) -> bool:
    """Whether a listener returned False, be it Python's or NumPy's. A zero or an empty list is no veto."""
    return (answer.item() if getattr(answer, "shape", None) == () else answer) is False
