"""Runs Timer components."""

from collections.abc import Callable, Iterable

from ecsgame.core.durations import require_count, to_period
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
                require_count("fired", timer.fired)
                require_count("elapsed", timer.elapsed)
                if not (timer.paused or timer.finished):
                    timer.elapsed += 1
            except BAD_DATA as error:
                raise fault(entity, "Timer", error) from None

    def _advance(self, entity: int, timer: Timer) -> None:
        world = self.world
        if not timer.repeat:
            if timer.elapsed >= (period := world.ticks(timer.duration)):
                timer.elapsed, timer.fired = period, 1
                world.emit(timer.event or "timer", entity)
            return
        period = to_period(timer.duration, world.tick_rate)
        # A duration that has been cut short must not make up for all the firings that would have fitted.
        firings, timer.elapsed = divmod(min(timer.elapsed, period + 1), period)
        timer.fired += int(firings)
        for _ in range(int(firings)):
            world.emit(timer.event or "timer", entity)
