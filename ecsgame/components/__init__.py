"""The built-in components: plain data. Everything listed here can be written in a game file."""

from ecsgame.components.animation import Animation
from ecsgame.components.bounds import Bounds
from ecsgame.components.collision import Body, Collider
from ecsgame.components.drawing import Background, Figure, Hud, Parallax, Sprite, Text
from ecsgame.components.health import Health
from ecsgame.components.layer import Layer
from ecsgame.components.levels import TileAnimation, TileLayer, Tilemap
from ecsgame.components.lifetime import Lifetime
from ecsgame.components.motion import Acceleration, Position, Rotation, Velocity
from ecsgame.components.steering import FollowPointer, Steering
from ecsgame.components.tags import Tags
from ecsgame.components.timing import Spawner, Timer
from ecsgame.components.tweens import Tween, Tweens
from ecsgame.components.variables import Vars

__all__ = [
    "Acceleration",
    "Animation",
    "Background",
    "Body",
    "Bounds",
    "Collider",
    "Figure",
    "FollowPointer",
    "Health",
    "Hud",
    "Layer",
    "Lifetime",
    "Parallax",
    "Position",
    "Rotation",
    "Spawner",
    "Sprite",
    "Steering",
    "Tags",
    "Text",
    "TileAnimation",
    "TileLayer",
    "Tilemap",
    "Timer",
    "Tween",
    "Tweens",
    "Vars",
    "Velocity",
]
