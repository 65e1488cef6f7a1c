"""Registers the options screen."""

from typing import Literal

from ecsgame.core.checks import Entry
from ecsgame.core.plugin import Plugin
from ecsgame.core.simulation import Simulation
from ecsgame.features.options.components import Options
from ecsgame.features.options.system import OptionsSystem
from ecsgame.features.options.window import set_fullscreen

__all__ = ["Options", "set_fullscreen"]

plugin = Plugin("options")

plugin.component(Options)
plugin.system(OptionsSystem)


@plugin.check(Options)
def define_back(entry: Entry) -> None:
    entry.define("event", ["back"])


@plugin.action
def fullscreen(world: Simulation, on: bool | Literal["toggle"]) -> None:
    """Fills the screen, or returns to a window."""
    set_fullscreen(world, on)
