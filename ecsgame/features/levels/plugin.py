"""Registers tile maps."""

from ecsgame.core.plugin import Plugin
from ecsgame.features.levels.checks import check_tilemap
from ecsgame.features.levels.components import TileAnimation, TileLayer, Tilemap
from ecsgame.features.levels.painter import TilePainter
from ecsgame.features.levels.system import TilemapSystem
from ecsgame.features.levels.tile_animation import TileAnimationSystem

__all__ = ["TileAnimation", "TileLayer", "Tilemap"]

plugin = Plugin("levels")

plugin.component(Tilemap, builds=True)
plugin.component(TileLayer)
plugin.component(TileAnimation)
plugin.system(TilemapSystem)
plugin.system(TileAnimationSystem)
plugin.painter(TileLayer)(TilePainter)
plugin.check(Tilemap)(check_tilemap)
