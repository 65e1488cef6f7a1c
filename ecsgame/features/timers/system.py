"""Runs Timer components."""

from collections.abc import Callable, Iterable

from ecsgame.core.durations import to_period
from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.schedule import COUNTING, System
from ecsgame.features.timers.components import Timer


class TimerSystem(System):
    """Emits each Timer's event when it is due. What is left over counts toward the next period."""

    stage = "timers"
    _awaits = (Timer,)

    def extra_stages(self) -> Iterable[tuple[str, Callable[[float], None]]]:
        return [(COUNTING, self._count)]

    def process(self, dt: float) -> None:
        for entity, (timer,) in self.world.query(Timer):
            try:
                if timer.elapsed and not (timer.paused or timer.finished):
                    self._advance(entity, timer)
            except BAD_DATA as error:
                raise fault(entity, "Timer", error) from None

    def _count(self, dt: float) -> None:
        for entity, (timer,) in self.world.query(Timer):
            try:
                if not (timer.paused or timer.finished):
                    timer.elapsed += 1
            except BAD_DATA as error:
                raise fault(entity, "Timer", error) from None

    def _advance(self, entity: int, timer: Timer) -> None:
        world = self.world
        period = to_period(timer.duration, world.tick_rate) if timer.repeat else world.ticks(timer.duration)
        # A duration that has been cut short must not make up for all the firings that would have fitted.
        timer.elapsed = min(timer.elapsed, period + 1)
        while timer.elapsed >= period and not timer.finished:
            timer.elapsed = timer.elapsed - period if timer.repeat else period
            timer.fired += 1
            world.emit(timer.event or "timer", entity)
