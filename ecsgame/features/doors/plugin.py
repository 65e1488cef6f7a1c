"""Registers Door."""

from ecsgame.core.plugin import Plugin
from ecsgame.features.doors.components import Door
from ecsgame.features.doors.system import DoorSystem

__all__ = ["Door"]

plugin = Plugin("doors")

plugin.component(Door)
plugin.system(DoorSystem)
