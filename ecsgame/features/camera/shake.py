"""Shakes the view."""

from math import ceil, isfinite, tau
from typing import Any

from ecsgame.core.kinds import Duration, Point
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.errors import InvalidValueError
from ecsgame.maths import sin

# Swings a second, across and down. Unrelated rates look random, and leave the world's generator alone.
RATES = (17.3, 13.1)
STILL: Any = (0.0, 1, 0, (0.0, 0.0), (0.0, 0.0))


def shake(world: Simulation, strength: float = 8, duration: Duration = 0.3) -> None:
    """Shakes the view by up to `strength` screen pixels, dying away over `duration`. It needs no Camera."""
    if not (isfinite(strength) and strength >= 0):
        raise InvalidValueError(f"a shake's strength is zero or more pixels, not {strength}.")
    system, ticks = world.system(ShakeSystem), ceil(world.ticks(duration))
    if ticks and strength >= system.reach():
        system.strength, system.length, system.left = strength, ticks, ticks


class ShakeSystem(System):
    """Moves the view off the place that the camera or the game gave it. It runs after the CameraSystem."""

    stage = "late"
    _works_on = ("left",)
    strength: float
    # The whole shake and what is left of it, in ticks.
    length: int
    left: int
    # The view's corner without the shake and with it.
    steady: list[float]
    shaken: list[float]

    def attach(self, world: Simulation) -> None:
        self.load_state(None)

    def reach(self) -> float:
        return self.strength * self.left / self.length

    def offset(self) -> Point:
        """How far the view is off its place, in screen pixels."""
        seconds = self.world.tick * self.world.dt
        return self.reach() * sin(tau * RATES[0] * seconds), self.reach() * sin(tau * RATES[1] * seconds)

    def process(self, dt: float) -> None:
        if not self.left:
            return
        view, seconds = self.world.view, self.world.tick * dt
        # An axis that nothing has set since the last tick still holds that tick's shake.
        now = (view.left, view.top)
        self.steady = [self.steady[axis] if now[axis] == self.shaken[axis] else now[axis] for axis in (0, 1)]
        self.left -= 1
        reach = self.reach() / view.zoom
        self.shaken = [self.steady[axis] + reach * sin(tau * RATES[axis] * seconds) for axis in (0, 1)]
        view.left, view.top = self.shaken

    def save_state(self) -> Any:
        return [self.strength, self.length, self.left, self.steady, self.shaken] if self.left else None

    def load_state(self, state: tuple[float, int, int, Point, Point] | None) -> None:
        self.strength, self.length, self.left, steady, shaken = state or STILL
        self.length = self.length or 1
        self.steady, self.shaken = list(steady), list(shaken)
