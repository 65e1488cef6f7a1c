"""Ends a change of pace when its time is up, and keeps the pace in snapshots."""

from math import ceil
from typing import Any

from ecsgame.core.kinds import Duration
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation


class PaceSystem(System):
    """Puts `world.time_scale` back after a timed change, unless the game has set it since."""

    stage = "timers"
    _works_on = ("change",)

    def attach(self, world: Simulation) -> None:
        # The tick on which it ends, the scale meanwhile, and the scale to go back to.
        self.change: tuple[int, float, float] | None = None

    def start(self, scale: float, duration: Duration | None) -> None:
        world = self.world
        before = self.change[2] if self.change and self.change[1] == world.time_scale else world.time_scale
        world.time_scale, self.change = scale, None
        if duration is not None:
            self.change = (world.tick + max(1, ceil(world.ticks(duration) * scale)), scale, before)

    def process(self, dt: float) -> None:
        if self.change and self.change[0] <= self.world.tick:
            (_, during, after), self.change = self.change, None
            if self.world.time_scale == during:
                self.world.time_scale = after

    def save_state(self) -> Any:
        return (self.world.time_scale, self.change) if self.world.time_scale != 1 or self.change else None

    def load_state(self, state: tuple[float, tuple[int, float, float] | None] | None) -> None:
        self.world.time_scale, self.change = state or (1.0, None)
