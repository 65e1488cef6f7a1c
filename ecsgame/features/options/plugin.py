"""Registers the options screen."""

from ecsgame.core.checks import Entry
from ecsgame.core.plugin import Plugin
from ecsgame.features.options.components import Options
from ecsgame.features.options.system import OptionsSystem

__all__ = ["Options"]

plugin = Plugin("options")

plugin.component(Options)
plugin.system(OptionsSystem)


@plugin.check(Options)
def define_back(entry: Entry) -> None:
    entry.define("event", ["back"])
