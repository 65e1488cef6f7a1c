"""Registers parents and children."""

from ecsgame.core.plugin import Plugin
from ecsgame.features.hierarchy.components import Children, Parent
from ecsgame.features.hierarchy.system import HierarchySystem

__all__ = ["Children", "Parent"]

plugin = Plugin("hierarchy")

plugin.component(Parent, anchors=["placed"])
plugin.component(Children, builds=True)
plugin.system(HierarchySystem)
