"""The built-in systems. Each does one thing and can be used alone."""

from ecsgame.systems.animation import AnimationSystem
from ecsgame.systems.boosts import BoostSystem
from ecsgame.systems.bounds import BoundsSystem
from ecsgame.systems.camera import CameraSystem
from ecsgame.systems.characters.jumping import JumpingSystem
from ecsgame.systems.characters.system import CharacterSystem
from ecsgame.systems.collision import CollisionSystem
from ecsgame.systems.health import HealthSystem
from ecsgame.systems.hierarchy import HierarchySystem
from ecsgame.systems.levels.system import TilemapSystem
from ecsgame.systems.levels.tile_animation import TileAnimationSystem
from ecsgame.systems.lifetime import LifetimeSystem
from ecsgame.systems.menus.system import MenuSystem
from ecsgame.systems.movement import MovementSystem
from ecsgame.systems.particles import ParticleSystem
from ecsgame.systems.patrols import PatrolSystem
from ecsgame.systems.pointer import FollowPointerSystem
from ecsgame.systems.pursuit import AimSystem, ChaseSystem
from ecsgame.systems.shaking import ShakeSystem
from ecsgame.systems.spawning import SpawnSystem
from ecsgame.systems.speed import SpeedSystem
from ecsgame.systems.steering import SteeringSystem
from ecsgame.systems.thrust import ThrustSystem
from ecsgame.systems.timers import TimerSystem
from ecsgame.systems.tweens import TweenSystem
from ecsgame.systems.z_order import ZOrderSystem

__all__ = [
    "AimSystem",
    "AnimationSystem",
    "BoostSystem",
    "BoundsSystem",
    "CameraSystem",
    "CharacterSystem",
    "ChaseSystem",
    "CollisionSystem",
    "FollowPointerSystem",
    "HealthSystem",
    "HierarchySystem",
    "JumpingSystem",
    "LifetimeSystem",
    "MenuSystem",
    "MovementSystem",
    "ParticleSystem",
    "PatrolSystem",
    "ShakeSystem",
    "SpawnSystem",
    "SpeedSystem",
    "SteeringSystem",
    "ThrustSystem",
    "TileAnimationSystem",
    "TilemapSystem",
    "TimerSystem",
    "TweenSystem",
    "ZOrderSystem",
]
