"""Registers aiming, chasing and patrolling."""

from ecsgame.core.plugin import Plugin
from ecsgame.features.navigation.aiming import AimSystem
from ecsgame.features.navigation.chasing import ChaseSystem
from ecsgame.features.navigation.components import Aim, Chase, Patrol
from ecsgame.features.navigation.patrols import PatrolSystem

__all__ = ["Aim", "Chase", "Patrol"]

plugin = Plugin("navigation")

plugin.component(Aim)
plugin.component(Chase)
plugin.component(
    Patrol, derived={"path": "reached", "mode": "reached", "wait": "resting"}, anchors=["origin"]
)
plugin.system(AimSystem)
plugin.system(PatrolSystem)
plugin.system(ChaseSystem)
