"""The built-in components: plain data. Everything listed here can be written in a game file."""

from ecsgame.core.copyable import make_copyable
from ecsgame.core.entity_vars import Vars
from ecsgame.core.motion import Acceleration, Position, Rotation, Velocity
from ecsgame.core.tags import Tags
from ecsgame.features.animation.components import Animation
from ecsgame.features.bounds.components import Bounds
from ecsgame.features.camera.components import Camera
from ecsgame.features.characters.components import Character, Jumping
from ecsgame.features.health.components import Health
from ecsgame.features.hierarchy.components import Children, Parent
from ecsgame.features.levels.components import TileAnimation, TileLayer, Tilemap
from ecsgame.features.lifetime.components import Lifetime
from ecsgame.features.motion.components import Drag, SpeedLimit
from ecsgame.features.navigation.components import Aim, Chase, Patrol
from ecsgame.features.particles.components import Emitter
from ecsgame.features.physics.components import Body, Collider
from ecsgame.features.sprites.components import Background, Figure, Sprite, Text
from ecsgame.features.steering.components import FollowPointer, Steering, Thrust
from ecsgame.features.timers.components import Spawner, Timer
from ecsgame.features.tweens.components import Tween, Tweens
from ecsgame.features.ui.components import Button, Menu
from ecsgame.render.layers import Hud, Layer, Parallax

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
