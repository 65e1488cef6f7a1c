"""Why a list of steps has stopped for now. It is plain data, so that snapshots can hold it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from math import ceil, inf

from ecsgame.core.handles import Handle
from ecsgame.core.kinds import Duration
from ecsgame.core.simulation import Simulation


@dataclass(eq=False)
class Pause:
    """Lasts until the tick `due` and until `event` is heard. Then comes the next step, or this `again`."""

    due: int = 0
    event: str | None = None
    tag: str | None = None
    again: bool = False

    @classmethod
    def lasting(cls, world: Simulation, duration: Duration) -> "Pause":
        return cls(world.tick + max(1, ceil(world.ticks(duration))))

    @classmethod
    def retry(cls, world: Simulation) -> "Pause":
        return cls(world.tick + 1, again=True)

    def is_over(self, tick: int) -> bool:
        return self.event is None and self.due <= tick


class PauseListeners:
    """Each pause has a listener of its own, so that it hears only what is emitted after it began."""

    def __init__(self, world: Simulation) -> None:
        self._world = world
        self._handles: dict[Pause, Handle] = {}

    def add(self, pause: Pause) -> None:
        if pause.event is not None and pause not in self._handles:
            end = partial(self._end, pause)
            self._handles[pause] = self._world.on(pause.event, end, tag=pause.tag, priority=-inf)

    def keep_only(self, pauses: Iterable[Pause]) -> None:
        kept = dict.fromkeys(pauses)
        for pause in [it for it in self._handles if it not in kept]:
            self._handles.pop(pause).cancel()
        for pause in kept:
            self.add(pause)

    def _end(self, pause: Pause, _: object) -> None:
        pause.event = None
        self._handles.pop(pause).cancel()
