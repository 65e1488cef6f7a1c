"""The built-in systems. Each does one thing and can be used alone."""

from ecsgame.systems.animation import AnimationSystem
from ecsgame.systems.boosts import BoostSystem
from ecsgame.systems.bounds import BoundsSystem
from ecsgame.systems.health import HealthSystem
from ecsgame.systems.levels.system import TilemapSystem
from ecsgame.systems.levels.tile_animation import TileAnimationSystem
from ecsgame.systems.lifetime import LifetimeSystem
from ecsgame.systems.movement import MovementSystem
from ecsgame.systems.pointer import FollowPointerSystem
from ecsgame.systems.spawning import SpawnSystem
from ecsgame.systems.steering import SteeringSystem
from ecsgame.systems.timers import TimerSystem
from ecsgame.systems.tweens import TweenSystem
from ecsgame.systems.z_order import ZOrderSystem

__all__ = [
    "AnimationSystem",
    "BoostSystem",
    "BoundsSystem",
    "FollowPointerSystem",
    "HealthSystem",
    "LifetimeSystem",
    "MovementSystem",
    "SpawnSystem",
    "SteeringSystem",
    "TileAnimationSystem",
    "TilemapSystem",
    "TimerSystem",
    "TweenSystem",
    "ZOrderSystem",
]
