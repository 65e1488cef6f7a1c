"""Registers the components that set an entity's depth."""

from ecsgame.core.plugin import Plugin
from ecsgame.features.layers.system import ZOrderSystem
from ecsgame.render.layers import Hud, Layer, Parallax

__all__ = ["Hud", "Layer", "Parallax"]

plugin = Plugin("layers")

plugin.component(Layer)
plugin.component(Hud)
plugin.component(Parallax)
plugin.system(ZOrderSystem)
