"""Throws an entity back, whatever else is steering it."""

from math import ceil, isfinite, sqrt

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.kinds import Duration
from ecsgame.core.motion import Position, Velocity
from ecsgame.core.points import PointLike, as_point
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.errors import InvalidValueError
from ecsgame.features.health.components import Knockback


def knockback(
    world: Simulation, entity: int, source: PointLike | int, *, speed: float = 400, duration: Duration = 0.25
) -> None:
    """Throws the entity away from a point or another entity. On the same spot, it goes that one's way."""
    world.ticks(duration)  # so that a mistake is raised where it was made
    if not world.alive(entity):
        return
    way = world.get(entity, Position) - as_point(
        world.get(source, Position) if isinstance(source, int) else source
    )
    if not way.length and isinstance(source, int):
        way += world.try_get(source, Velocity) or (0, 0)
    if not isfinite(way.length + speed):
        raise InvalidValueError(f"entity {entity}: a knockback needs a finite source and speed.")
    if way.length:
        world.add(entity, Knockback(as_point(way.normalized() * speed), duration=duration))


class KnockbackSystem(System):
    """Sets the speed along the blow and leaves the rest, so that what is thrown sideways still falls."""

    _awaits = (Knockback,)

    def attach(self, world: Simulation) -> None:
        world.require(Knockback, Velocity)

    def process(self, dt: float) -> None:
        for entity, (blow, velocity) in self.world.query(Knockback, Velocity):
            try:
                self._throw(entity, blow, velocity)
            except BAD_DATA as error:
                raise fault(entity, "Knockback", error) from None

    def _throw(self, entity: int, blow: Knockback, velocity: Velocity) -> None:
        x, y = blow.velocity
        ticks = ceil(self.world.ticks(blow.duration))
        left = max(0.0, 1 - blow.elapsed / ticks) if ticks else 0.0
        if speed := sqrt(x * x + y * y):
            change = speed * left - (velocity.x * x + velocity.y * y) / speed
            if not isfinite(change):
                raise ValueError("its velocity must be finite")
            velocity.x += x / speed * change
            velocity.y += y / speed * change
        blow.elapsed += 1
        if not left:
            self.world.remove(entity, Knockback)
