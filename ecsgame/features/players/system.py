"""Tells a scene of gamepads that come and go."""

from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation


class GamepadSystem(System):
    """Emits "pad_connected" and "pad_disconnected", also for what changed while its scene stood still."""

    stage = "input"

    def attach(self, world: Simulation) -> None:
        self._known: tuple[int, ...] = ()

    def process(self, dt: float) -> None:
        if (pads := self.world.input.pads) == self._known:
            return
        known, self._known = self._known, pads
        for pad in sorted(set(known) ^ set(pads)):
            self.world.emit("pad_connected" if pad in pads else "pad_disconnected", pad=pad)

    def save_state(self) -> list[int] | None:
        return list(self._known) or None

    def load_state(self, state: list[int] | None) -> None:
        self._known = tuple(state or ())
