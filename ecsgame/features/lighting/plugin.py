"""Registers lights and the ambient colour."""

from ecsgame.core.plugin import Plugin
from ecsgame.features.lighting.components import Ambient, Light
from ecsgame.features.lighting.painter import AmbientPainter, LightPainter

__all__ = ["Ambient", "Light"]

plugin = Plugin("lighting")

plugin.component(Ambient)
plugin.component(Light)
plugin.painter(Ambient)(AmbientPainter)
plugin.painter(Light)(LightPainter)
