"""Sends entities along their paths."""

from math import ceil, sqrt

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.kinds import Point
from ecsgame.core.motion import Position, Velocity
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.features.hierarchy.components import Parent
from ecsgame.features.navigation.components import Patrol
from ecsgame.features.navigation.pursuit import along, drive

# Pixels. Keeps rounding from putting an arrival off by a tick.
SLACK = 1e-9


class PatrolSystem(System):
    """Sets the Velocity and never the Position, so that a moving platform carries and pushes."""

    _awaits = (Patrol,)

    def attach(self, world: Simulation) -> None:
        world.require(Patrol, Position, Velocity)

    def process(self, dt: float) -> None:
        for entity, (patrol, position, velocity) in self.world.query(Patrol, Position, Velocity):
            try:
                x, y = self._travel(patrol, self._on_parent(entity, position), patrol.speed * dt)
                drive(self.world, entity, velocity, patrol.axes, patrol.flip, x / dt, y / dt)
            except BAD_DATA as error:
                raise fault(entity, "Patrol", error) from None

    def _on_parent(self, entity: int, position: Position) -> Position:
        """A child's path goes along with its parent."""
        link = self.world.try_get(entity, Parent)
        anchor = link and self.world.alive(link.entity) and self.world.try_get(link.entity, Position)
        return Position(position.x - anchor.x, position.y - anchor.y) if anchor else position

    def _travel(self, patrol: Patrol, position: Position, reach: float) -> Point:
        """How far it moves on this tick. What is left of `reach` at a corner is spent beyond it."""
        if patrol.origin is None:
            patrol.origin = (position.x, position.y)
        if patrol.resting > 0:
            patrol.resting -= 1
            return 0.0, 0.0
        stops = [(x, y) for x, y in patrol.path]
        if not stops or stops[0] != (0, 0):
            stops.insert(0, (0, 0))
        if patrol.mode == "loop" and len(stops) > 1 and stops[-1] == (0, 0):
            stops.pop()
        last = len(stops) - 1
        x = y = 0.0
        if patrol.mode == "once" and patrol.reached >= last:
            return x, y
        for _ in range(2 * last):
            stop = _stop(patrol.mode, patrol.reached + 1, last)
            gap_x, gap_y = along(
                patrol.axes,
                patrol.origin[0] + stops[stop][0] - position.x - x,
                patrol.origin[1] + stops[stop][1] - position.y - y,
            )
            gap = sqrt(gap_x * gap_x + gap_y * gap_y)
            if gap > reach + SLACK:
                return x + gap_x / gap * reach, y + gap_y / gap * reach
            x, y, reach = x + gap_x, y + gap_y, max(0.0, reach - gap)
            patrol.reached += 1
            if patrol.mode == "loop" or stop in (0, last):
                patrol.resting = ceil(self.world.ticks(patrol.wait))
                if patrol.resting or patrol.mode == "once":
                    break
        return x, y


def _stop(mode: str, count: int, last: int) -> int:
    """The index of the stop that is reached after `count` legs."""
    return count % (last + 1) if mode == "loop" else last - abs(count % (2 * last) - last)
