"""Registers Lifetime."""

from ecsgame.core.plugin import Plugin
from ecsgame.features.lifetime.components import Lifetime
from ecsgame.features.lifetime.system import LifetimeSystem

__all__ = ["Lifetime"]

plugin = Plugin("lifetime")

plugin.component(Lifetime)
plugin.system(LifetimeSystem)
