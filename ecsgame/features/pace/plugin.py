"""Registers the actions that change how fast a game is played."""

from ecsgame.core.clock import TimeScale
from ecsgame.core.kinds import Duration
from ecsgame.core.plugin import Plugin
from ecsgame.core.simulation import Simulation
from ecsgame.errors import InvalidValueError
from ecsgame.features.pace.system import PaceSystem

__all__ = ["hit_stop", "set_time_scale"]

# Seconds. No tick runs meanwhile, so the game cannot hear the player.
LONGEST_HIT_STOP = 2

plugin = Plugin("pace")

plugin.system(PaceSystem)


@plugin.action
def set_time_scale(world: Simulation, scale: TimeScale, *, duration: Duration | None = None) -> None:
    """Plays the scene this many times as fast: for good, or for a `duration` of the player's own time."""
    world.system(PaceSystem).start(scale, duration)


@plugin.action
def hit_stop(world: Simulation, duration: Duration) -> None:
    """Freezes the picture after this tick, for up to two seconds, to give a blow its weight."""
    seconds = float(world.ticks(duration) / world.tick_rate)
    if seconds > LONGEST_HIT_STOP:
        raise InvalidValueError(f"a hit-stop lasts {LONGEST_HIT_STOP} seconds at most, not {duration!r}.")
    world._frozen_for = max(world._frozen_for, seconds)
