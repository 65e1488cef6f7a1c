"""The built-in components: plain data. Everything listed here can be written in a game file."""

from ecsgame.components.animation import Animation
from ecsgame.components.bounds import Bounds
from ecsgame.components.camera import Camera
from ecsgame.components.character import Character, Jumping
from ecsgame.components.collision import Body, Collider
from ecsgame.components.copyable import make_copyable
from ecsgame.components.drawing import Background, Figure, Hud, Parallax, Sprite, Text
from ecsgame.components.guidance import Aim, Chase, Patrol
from ecsgame.components.health import Health
from ecsgame.components.hierarchy import Children, Parent
from ecsgame.components.layer import Layer
from ecsgame.components.levels import TileAnimation, TileLayer, Tilemap
from ecsgame.components.lifetime import Lifetime
from ecsgame.components.menus import Button, Menu
from ecsgame.components.motion import Acceleration, Position, Rotation, Velocity
from ecsgame.components.particles import Emitter
from ecsgame.components.speed import Drag, SpeedLimit, Thrust
from ecsgame.components.steering import FollowPointer, Steering
from ecsgame.components.tags import Tags
from ecsgame.components.timing import Spawner, Timer
from ecsgame.components.tweens import Tween, Tweens
from ecsgame.components.variables import Vars

__all__ = [
    "Acceleration",
    "Aim",
    "Animation",
    "Background",
    "Body",
    "Bounds",
    "Button",
    "Camera",
    "Character",
    "Chase",
    "Children",
    "Collider",
    "Drag",
    "Emitter",
    "Figure",
    "FollowPointer",
    "Health",
    "Hud",
    "Jumping",
    "Layer",
    "Lifetime",
    "Menu",
    "Parallax",
    "Parent",
    "Patrol",
    "Position",
    "Rotation",
    "Spawner",
    "SpeedLimit",
    "Sprite",
    "Steering",
    "Tags",
    "Text",
    "Thrust",
    "TileAnimation",
    "TileLayer",
    "Tilemap",
    "Timer",
    "Tween",
    "Tweens",
    "Vars",
    "Velocity",
]

make_copyable(globals()[name] for name in __all__)
