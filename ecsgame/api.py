"""The public names of `ecsgame`: these, and those in the `__all__` of each feature's plugin.py."""

from importlib import import_module
from typing import TYPE_CHECKING

from ecsgame.app import App
from ecsgame.core import schedule
from ecsgame.core.entity_vars import Vars
from ecsgame.core.events import Event
from ecsgame.core.exclusive import COMPILED
from ecsgame.core.kinds import EntityId
from ecsgame.core.plugin import Plugin
from ecsgame.core.tags import Tags
from ecsgame.data.marks import action, component, draw, system
from ecsgame.errors import EcsGameError
from ecsgame.game.game import Game
from ecsgame.geometry.compound import Compound
from ecsgame.geometry.neighbors import neighbors
from ecsgame.geometry.shapes import Box, Circle, Polygon, Segment
from ecsgame.geometry.vec import Vec
from ecsgame.world import FEATURES, World

if TYPE_CHECKING:

    class System(schedule.System):
        """An esper processor that knows its world and its stage, and whose state is part of snapshots."""

        world: World

        def attach(self, world: World) -> None:
            """Called once, when the system is first added. `self.world` is already set."""

else:
    System = schedule.System

__all__ = [
    "COMPILED",
    "App",
    "Box",
    "Circle",
    "Compound",
    "EcsGameError",
    "EntityId",
    "Event",
    "Game",
    "Plugin",
    "Polygon",
    "Segment",
    "System",
    "Tags",
    "Vars",
    "Vec",
    "World",
    "action",
    "component",
    "draw",
    "neighbors",
    "system",
]

if not TYPE_CHECKING:
    for _feature in (import_module(f"ecsgame.features.{name}.plugin") for name in FEATURES):
        __all__ += _feature.__all__
        globals().update({name: getattr(_feature, name) for name in _feature.__all__})
