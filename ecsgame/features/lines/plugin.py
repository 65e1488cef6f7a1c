"""Registers lines and trails."""

from ecsgame.core.plugin import Plugin
from ecsgame.features.lines.components import Line, Trail
from ecsgame.features.lines.painters import LinePainter, TrailPainter
from ecsgame.features.lines.system import TrailSystem

__all__ = ["Line", "Trail"]

plugin = Plugin("lines")

plugin.component(Line)
plugin.component(Trail)
plugin.system(TrailSystem)
plugin.painter(Trail)(TrailPainter)
plugin.painter(Line)(LinePainter)
