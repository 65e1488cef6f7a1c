"""Registers position, velocity and what changes them."""

from ecsgame.core.motion import Acceleration, Position, Rotation, Velocity
from ecsgame.core.plugin import Plugin
from ecsgame.features.motion.components import Drag, SpeedLimit
from ecsgame.features.motion.speed import SpeedSystem
from ecsgame.features.motion.system import MovementSystem

__all__ = ["Acceleration", "Drag", "Position", "Rotation", "SpeedLimit", "Velocity"]

plugin = Plugin("motion")

plugin.component(Position)
plugin.component(Velocity)
plugin.component(Acceleration)
plugin.component(Rotation)
plugin.component(Drag)
plugin.component(SpeedLimit)
plugin.system(SpeedSystem)
plugin.system(MovementSystem)
