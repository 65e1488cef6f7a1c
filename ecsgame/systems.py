"""The built-in systems. Each does one thing and can be used alone."""

from ecsgame.features.animation.system import AnimationSystem
from ecsgame.features.bounds.system import BoundsSystem
from ecsgame.features.camera.shake import ShakeSystem
from ecsgame.features.camera.system import CameraSystem
from ecsgame.features.characters.jumping import JumpingSystem
from ecsgame.features.characters.system import CharacterSystem
from ecsgame.features.health.system import HealthSystem
from ecsgame.features.hierarchy.system import HierarchySystem
from ecsgame.features.layers.system import ZOrderSystem
from ecsgame.features.levels.system import TilemapSystem
from ecsgame.features.levels.tile_animation import TileAnimationSystem
from ecsgame.features.lifetime.system import LifetimeSystem
from ecsgame.features.motion.speed import SpeedSystem
from ecsgame.features.motion.system import MovementSystem
from ecsgame.features.navigation.patrols import PatrolSystem
from ecsgame.features.navigation.pursuit import AimSystem, ChaseSystem
from ecsgame.features.particles.system import ParticleSystem
from ecsgame.features.physics.system import CollisionSystem
from ecsgame.features.steering.pointer import FollowPointerSystem
from ecsgame.features.steering.system import SteeringSystem
from ecsgame.features.steering.thrust import ThrustSystem
from ecsgame.features.timers.spawning import SpawnSystem
from ecsgame.features.timers.system import TimerSystem
from ecsgame.features.tweens.boosts import BoostSystem
from ecsgame.features.tweens.system import TweenSystem
from ecsgame.features.ui.system import MenuSystem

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
