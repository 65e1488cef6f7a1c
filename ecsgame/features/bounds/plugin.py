"""Registers Bounds and its event."""

from ecsgame.core.plugin import Plugin
from ecsgame.features.bounds.components import Bounds
from ecsgame.features.bounds.system import BoundsSystem

__all__ = ["Bounds"]

plugin = Plugin("bounds")

plugin.component(Bounds)
plugin.system(BoundsSystem)
plugin.event(
    "edge", "An entity's Bounds acted. `event.side` is left, top, right or bottom.", sources=[Bounds]
)
