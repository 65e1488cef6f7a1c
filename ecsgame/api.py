"""Every public name of the `ecsgame` package."""

from ecsgame import components
from ecsgame.components import *  # noqa: F403
from ecsgame.components.exclusive import COMPILED
from ecsgame.core.events import Event
from ecsgame.core.schedule import System
from ecsgame.errors import EcsGameError
from ecsgame.geometry.shapes import Box, Circle, Polygon, Segment
from ecsgame.systems.boosts import boost
from ecsgame.systems.health import damage, heal
from ecsgame.systems.tweens import tween
from ecsgame.world import World

__all__ = [
    "COMPILED",
    "Box",
    "Circle",
    "EcsGameError",
    "Event",
    "Polygon",
    "Segment",
    "System",
    "World",
    "boost",
    "damage",
    "heal",
    "tween",
]
__all__ += components.__all__
