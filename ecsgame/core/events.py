"""Named events, delivered in the order that they were emitted."""

from collections import deque
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any

from ecsgame.core.handles import Handle
from ecsgame.errors import EcsGameError

# An event that a listener emits is one deeper than the event that it was hearing.
DEEPEST_CASCADE = 1000
# Events emitted by listeners before the queue runs dry.
LARGEST_CASCADE = 100_000


@dataclass(frozen=True)
class Event:
    """Something that happened, perhaps to one `entity`, with any details in `data`."""

    name: str
    entity: int | None = None
    data: dict[str, Any] = field(default_factory=dict)


@dataclass(eq=False)
class Listener:
    callback: Callable[[Event], object]
    tag: str | None
    priority: float
    cancelled: bool = False
    # Of equal priorities, the one that was added first is called first.
    number: int = 0


IN_CALLING_ORDER = attrgetter("priority", "number")


class Events:
    def __init__(
        self, tags_of: Callable[[int], Collection[str]], active: Callable[[], AbstractContextManager[None]]
    ) -> None:
        self.tags_of = tags_of
        # Points esper at the world, for listeners that are called between ticks.
        self.active = active
        # By the event's name, and again by name and tag, so that an event costs only those that hear it.
        self.listeners: dict[str, dict[Listener, None]] = {}
        self.by_tag: dict[tuple[str, str | None], dict[Listener, None]] = {}
        self.added = 0
        self.queue: deque[tuple[Event, list[Listener], int]] = deque()
        self.holding = False
        self.depth = 0
        self.caused = 0

    def listen(self, name: str, listener: Listener) -> Handle:
        listener.number = self.added = self.added + 1
        places: list[tuple[dict[Any, dict[Listener, None]], Any]]
        places = [(self.listeners, name), (self.by_tag, (name, listener.tag))]
        for index, key in places:
            index.setdefault(key, {})[listener] = None

        def cancel() -> None:
            for index, key in () if listener.cancelled else places:
                del index[key][listener]
                if not index[key]:
                    del index[key]
            listener.cancelled = True

        return Handle(cancel)

    def emit(self, name: str, entity: int | None = None, data: dict[str, Any] | None = None) -> None:
        if name not in self.listeners:
            return
        if entity is None:
            audience = list(self.listeners[name])
        else:
            audience = [
                it for tag in (None, *self.tags_of(entity)) for it in self.by_tag.get((name, tag), ())
            ]
        if not audience:
            return
        audience.sort(key=IN_CALLING_ORDER)
        if self.depth:
            self.caused += 1
            if self.depth >= DEEPEST_CASCADE or self.caused > LARGEST_CASCADE:
                self.queue.clear()
                raise EcsGameError(
                    f"the event {name!r} keeps causing more events, past the limit of {DEEPEST_CASCADE:,} "
                    f"in a chain or {LARGEST_CASCADE:,} in all. Look for a rule that triggers itself."
                )
        self.queue.append((Event(name, entity, data or {}), audience, self.depth + 1))
        if not self.holding:
            with self.active(), self.held():
                pass

    def held(self) -> "Hold":
        """Keeps events back until the block ends."""
        return Hold(self)

    def deliver(self) -> None:
        try:
            while self.queue:
                event, audience, self.depth = self.queue.popleft()
                for listener in audience:
                    if not listener.cancelled:
                        listener.callback(event)
        finally:
            self.depth = self.caused = 0


class Hold:
    __slots__ = ("already", "events")

    def __init__(self, events: Events) -> None:
        self.events = events

    def __enter__(self) -> None:
        self.already, self.events.holding = self.events.holding, True

    def __exit__(self, failure: object, *details: object) -> None:
        try:
            if self.events.queue and failure is None and not self.already:
                self.events.deliver()
        finally:
            self.events.holding = self.already
