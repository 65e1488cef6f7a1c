"""The built-in components: plain data. Everything listed here can be written in a game file."""

from ecsgame.components.bounds import Bounds
from ecsgame.components.collision import Body, Collider
from ecsgame.components.drawing import Background, Figure, Hud, Parallax, Sprite, Text
from ecsgame.components.layer import Layer
from ecsgame.components.motion import Acceleration, Position, Rotation, Velocity
from ecsgame.components.tags import Tags

__all__ = [
    "Acceleration",
    "Background",
    "Body",
    "Bounds",
    "Collider",
    "Figure",
    "Hud",
    "Layer",
    "Parallax",
    "Position",
    "Rotation",
    "Sprite",
    "Tags",
    "Text",
    "Velocity",
]
