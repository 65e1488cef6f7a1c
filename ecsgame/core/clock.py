"""The tick count, and callbacks and events that wait for a later tick."""

from collections.abc import Callable
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from typing import Annotated

from annotated_types import Ge, Le

from ecsgame.core.durations import Ticks
from ecsgame.core.events import Event, Events
from ecsgame.core.handles import Handle
from ecsgame.errors import EcsGameError

# An event that sets itself twice doubles on every tick, and no single cascade is ever long.
MOST_ALARMS = 250_000

SLOWEST, FASTEST = 0.01, 16
TimeScale = Annotated[float, Ge(SLOWEST), Le(FASTEST)]


@dataclass(eq=False)
class Alarm:
    """Calls a function or emits an event; again after each `period`, if it has one."""

    effect: Callable[[], object] | Event
    period: Ticks | None = None
    cancelled: bool = False


# When it is due, its place among alarms due together, and the alarm.
Pending = tuple[Ticks, int, Alarm]


class Clock:
    def __init__(self, events: Events) -> None:
        self.events = events
        self.tick = 0
        self.alarms_set = 0
        self.heap: list[Pending] = []

    def set(self, wait: Ticks, alarm: Alarm) -> Handle:
        if len(self.heap) >= MOST_ALARMS:
            self._make_room()
        self.alarms_set += 1
        # One that is due at once waits for the next tick, so that a callback cannot set itself for ever.
        heappush(self.heap, (self.tick + (wait or 1), self.alarms_set, alarm))
        return Handle(lambda: setattr(alarm, "cancelled", True))

    def ring(self) -> None:
        """Sets off every alarm that is due, earliest first."""
        while self.heap and self.heap[0][0] <= self.tick:
            due, place, alarm = heappop(self.heap)
            if alarm.cancelled:
                continue
            if alarm.period is not None:
                heappush(self.heap, (due + alarm.period, place, alarm))
            if isinstance(alarm.effect, Event):
                self.events.emit(alarm.effect.name, alarm.effect.entity, alarm.effect.data)
            else:
                alarm.effect()

    def pending(self) -> list[Pending]:
        return sorted(entry for entry in self.heap if not entry[2].cancelled)

    def reset_to(self, tick: int, alarms_set: int, pending: list[Pending]) -> None:
        self.tick, self.alarms_set, self.heap = tick, alarms_set, list(pending)
        heapify(self.heap)
        for _, _, alarm in pending:
            alarm.cancelled = False

    def _make_room(self) -> None:
        self.heap[:] = self.pending()
        if len(self.heap) >= MOST_ALARMS:
            raise EcsGameError(
                f"the world is at its limit of {MOST_ALARMS:,} waiting events and callbacks. "
                "Look for a rule that triggers itself more than once."
            )
