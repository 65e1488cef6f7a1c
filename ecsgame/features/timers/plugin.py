"""Registers timers and spawners."""

from ecsgame.core.plugin import Plugin
from ecsgame.features.timers.components import Spawner, Timer
from ecsgame.features.timers.spawning import SpawnSystem
from ecsgame.features.timers.system import TimerSystem

__all__ = ["Spawner", "Timer"]

plugin = Plugin("timers")

plugin.component(Timer)
plugin.component(Spawner, derived={"every": "wait"})
plugin.system(TimerSystem)
plugin.system(SpawnSystem)
plugin.event(
    "timer",
    "The time `after`, or each `every`, has passed. With neither, an entity's Timer has fired.",
    sources=[Timer],
)
