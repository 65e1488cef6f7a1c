"""Every public name of the `ecsgame` package."""

from ecsgame import components
from ecsgame.components import *  # noqa: F403
from ecsgame.core.events import Event
from ecsgame.core.exclusive import COMPILED
from ecsgame.core.kinds import EntityId
from ecsgame.core.schedule import System
from ecsgame.data.registry import action, component, system
from ecsgame.errors import EcsGameError
from ecsgame.features.camera.shake import shake
from ecsgame.features.health.system import damage, heal
from ecsgame.features.physics.contact import Contact
from ecsgame.features.physics.hit import Hit
from ecsgame.features.tweens.boosts import boost
from ecsgame.features.tweens.system import tween
from ecsgame.game.game import Game
from ecsgame.geometry.shapes import Box, Circle, Polygon, Segment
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
