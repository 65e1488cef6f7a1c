"""Registers the components that follow the player's input."""

from ecsgame.core.plugin import Plugin
from ecsgame.features.steering.components import FollowPointer, Steering, Thrust
from ecsgame.features.steering.pointer import FollowPointerSystem
from ecsgame.features.steering.system import SteeringSystem
from ecsgame.features.steering.thrust import ThrustSystem

__all__ = ["FollowPointer", "Steering", "Thrust"]

plugin = Plugin("steering")

plugin.component(FollowPointer)
plugin.component(Steering)
plugin.component(Thrust)
plugin.system(FollowPointerSystem)
plugin.system(SteeringSystem)
plugin.system(ThrustSystem)
