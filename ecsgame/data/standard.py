"""All that a game can use: the standard plugins, and any that it adds."""

from collections.abc import Iterable

from ecsgame.core.plugin import Plugin
from ecsgame.core.registry import Registry
from ecsgame.data import functions  # noqa: F401 - these register with the plugin
from ecsgame.data.actions import entities, flow, sound  # noqa: F401
from ecsgame.data.plugin import plugin
from ecsgame.world import standard_plugins


def game_registry(added: Iterable[Plugin | str] = ()) -> Registry:
    return Registry([plugin, *standard_plugins()], added)
