"""The built-in systems. Each does one thing and can be used alone."""

from typing import TYPE_CHECKING

from ecsgame.world import standard_plugins

if TYPE_CHECKING:
    from ecsgame.features.animation.system import AnimationSystem as AnimationSystem
    from ecsgame.features.bounds.system import BoundsSystem as BoundsSystem
    from ecsgame.features.camera.shake import ShakeSystem as ShakeSystem
    from ecsgame.features.camera.system import CameraSystem as CameraSystem
    from ecsgame.features.characters.jumping import JumpingSystem as JumpingSystem
    from ecsgame.features.characters.system import CharacterSystem as CharacterSystem
    from ecsgame.features.dialogue.system import DialogueSystem as DialogueSystem
    from ecsgame.features.doors.system import DoorSystem as DoorSystem
    from ecsgame.features.health.knockback import KnockbackSystem as KnockbackSystem
    from ecsgame.features.health.system import HealthSystem as HealthSystem
    from ecsgame.features.hierarchy.system import HierarchySystem as HierarchySystem
    from ecsgame.features.joints.assemblies import AssemblySystem as AssemblySystem
    from ecsgame.features.joints.dragging import DraggableSystem as DraggableSystem
    from ecsgame.features.joints.solid_children import SolidChildSystem as SolidChildSystem
    from ecsgame.features.joints.system import JointSystem as JointSystem
    from ecsgame.features.layers.system import ZOrderSystem as ZOrderSystem
    from ecsgame.features.levels.movement import GridMoverSystem as GridMoverSystem
    from ecsgame.features.levels.system import TilemapSystem as TilemapSystem
    from ecsgame.features.levels.tile_animation import TileAnimationSystem as TileAnimationSystem
    from ecsgame.features.lifetime.system import LifetimeSystem as LifetimeSystem
    from ecsgame.features.lines.system import TrailSystem as TrailSystem
    from ecsgame.features.motion.speed import SpeedSystem as SpeedSystem
    from ecsgame.features.motion.system import MovementSystem as MovementSystem
    from ecsgame.features.navigation.aiming import AimSystem as AimSystem
    from ecsgame.features.navigation.chasing import ChaseSystem as ChaseSystem
    from ecsgame.features.navigation.patrols import PatrolSystem as PatrolSystem
    from ecsgame.features.options.system import OptionsSystem as OptionsSystem
    from ecsgame.features.pace.system import PaceSystem as PaceSystem
    from ecsgame.features.particles.system import ParticleSystem as ParticleSystem
    from ecsgame.features.physics.system import CollisionSystem as CollisionSystem
    from ecsgame.features.players.system import GamepadSystem as GamepadSystem
    from ecsgame.features.sequences.system import SequenceSystem as SequenceSystem
    from ecsgame.features.steering.pointer import FollowPointerSystem as FollowPointerSystem
    from ecsgame.features.steering.system import SteeringSystem as SteeringSystem
    from ecsgame.features.steering.thrust import ThrustSystem as ThrustSystem
    from ecsgame.features.timers.spawning import SpawnSystem as SpawnSystem
    from ecsgame.features.timers.system import TimerSystem as TimerSystem
    from ecsgame.features.tweens.boosts import BoostSystem as BoostSystem
    from ecsgame.features.tweens.system import TweenSystem as TweenSystem
    from ecsgame.features.ui.system import MenuSystem as MenuSystem
else:
    _systems = {spec.target.__name__: spec.target for it in standard_plugins() for spec in it._systems}
    __all__ = sorted(_systems)
    globals().update(_systems)
