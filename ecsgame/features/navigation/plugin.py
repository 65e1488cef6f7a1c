"""Registers aiming, chasing and patrolling, and the functions that find paths and targets."""

from typing import Any

from ecsgame.core.kinds import Point, TagName
from ecsgame.core.plugin import Plugin
from ecsgame.features.navigation.aiming import AimSystem
from ecsgame.features.navigation.chasing import ChaseSystem
from ecsgame.features.navigation.components import Aim, Chase, Patrol
from ecsgame.features.navigation.interface import NavigationInterface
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


@plugin.function
def within(world: NavigationInterface, tag: TagName, at: Any, radius: float) -> list[int]:
    """The entities with the tag within `radius` of a point or another entity, nearest first."""
    return [] if at is None else world.within(tag, at, radius)


@plugin.function
def find_path(world: NavigationInterface, start: Any, goal: Any, radius: float = 10) -> list[Point]:
    """The points to walk through from one point or entity to another. It is empty if there is no way."""
    found = None if start is None or goal is None else world.find_path(start, goal, radius=radius)
    return [(x, y) for x, y in found or ()]
