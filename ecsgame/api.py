"""Every public name of the `ecsgame` package."""

from ecsgame import components
from ecsgame.components import *  # noqa: F403
from ecsgame.components.exclusive import COMPILED
from ecsgame.components.kinds import EntityId
from ecsgame.core.events import Event
from ecsgame.core.schedule import System
from ecsgame.data.registry import action, component, system
from ecsgame.errors import EcsGameError
from ecsgame.game.game import Game
from ecsgame.geometry.shapes import Box, Circle, Polygon, Segment
from ecsgame.physics.contact import Contact
from ecsgame.physics.hit import Hit
from ecsgame.systems.boosts import boost
from ecsgame.systems.health import damage, heal
from ecsgame.systems.shaking import shake
from ecsgame.systems.tweens import tween
from ecsgame.world import World

__all__ = [
    "COMPILED",
    "Box",
    "Circle",
    "Contact",
    "EcsGameError",
    "EntityId",
    "Event",
    "Game",
    "Hit",
    "Polygon",
    "Segment",
    "System",
    "World",
    "action",
    "boost",
    "component",
    "damage",
    "heal",
    "shake",
    "system",
    "tween",
]
__all__ += components.__all__
