"""Registers what games for several players need."""

from ecsgame.core.kinds import Count, Duration, Proportion
from ecsgame.core.players import PlayerInput
from ecsgame.core.plugin import Plugin
from ecsgame.core.simulation import Simulation
from ecsgame.features.players.system import GamepadSystem

__all__ = ["PlayerInput"]

plugin = Plugin("players")

plugin.component(PlayerInput)
plugin.system(GamepadSystem)
plugin.event("pad_connected", "Gamepad number `event.pad` was plugged in, or was there as the scene began.")
plugin.event("pad_disconnected", "Gamepad number `event.pad` was unplugged.")


@plugin.action
def rumble(
    world: Simulation, strength: Proportion, *, duration: Duration = 0.2, pad: Count | None = None
) -> None:
    """Shakes the gamepad with the number `pad`, or else every one."""
    world.input.rumble(strength, duration=duration, pad=pad)


@plugin.function
def pads(world: Simulation) -> list[int]:
    """The numbers of the gamepads that are plugged in."""
    return list(world.input.pads)
