"""Registers the options screen."""

from ecsgame.core.checks import Entry
from ecsgame.core.plugin import Plugin
from ecsgame.features.options.components import Options
from ecsgame.features.options.system import OptionsSystem
from ecsgame.features.options.window import set_fullscreen

__all__ = ["Options", "set_fullscreen"]

plugin = Plugin("options")

plugin.component(Options)
plugin.system(OptionsSystem)
plugin.action(set_fullscreen)


@plugin.check(Options)
def define_back(entry: Entry) -> None:
    entry.define("event", ["back"])
