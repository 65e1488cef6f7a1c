"""Registers tile maps, their cells, and movement over them."""

from ecsgame.core.plugin import Plugin
from ecsgame.features.levels import rules
from ecsgame.features.levels.checks import check_set_cell, check_tilemap
from ecsgame.features.levels.components import GridMover, TileAnimation, TileLayer, Tilemap
from ecsgame.features.levels.grid import Grid
from ecsgame.features.levels.movement import GridMoverSystem
from ecsgame.features.levels.painter import TilePainter
from ecsgame.features.levels.system import TilemapSystem
from ecsgame.features.levels.tile_animation import TileAnimationSystem

__all__ = ["Grid", "GridMover", "TileAnimation", "TileLayer", "Tilemap"]

plugin = Plugin("levels")

plugin.component(Tilemap, builds=True)
plugin.component(TileLayer)
plugin.component(TileAnimation)
plugin.component(GridMover)
plugin.system(TilemapSystem)
plugin.system(TileAnimationSystem)
plugin.system(GridMoverSystem)
plugin.painter(TileLayer)(TilePainter)
plugin.check(Tilemap)(check_tilemap)
plugin.lint(check_set_cell)
plugin.event("stepped", "A GridMover reached the middle of `event.cell`.", sources=[GridMover])
plugin.event(
    "blocked",
    "A GridMover could not step in `event.direction` to `event.cell`. `event.other` is any entity there.",
    sources=[GridMover],
)
plugin.action(rules.set_cell)
plugin.action(rules.clear_cell)
plugin.function(rules.cell_at)
plugin.function(rules.cell_center)
plugin.function(rules.get_cell)
plugin.function(rules.is_solid)
plugin.function(rules.can_see)
plugin.function(rules.cell_hit)
