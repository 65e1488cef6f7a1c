"""Registers timers and spawners."""

from ecsgame.core.checks import Outline
from ecsgame.core.plugin import Plugin
from ecsgame.errors import InvalidValueError
from ecsgame.features.navigation.components import Aim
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


@plugin.lint
def check_targets(outline: Outline) -> None:
    for entry in outline.entries(Spawner):
        with entry.at("needs_target"):
            if entry.constant("needs_target") and outline.lacks(entry, Aim):
                raise InvalidValueError('it needs an Aim to find one, as in Aim = { target = "enemy" }.')
