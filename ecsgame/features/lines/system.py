"""Notes where each entity with a Trail has been."""

from math import ceil

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.motion import Position, Rotation
from ecsgame.core.schedule import System
from ecsgame.features.lines.components import Trail
from ecsgame.geometry.vec import Vec
from ecsgame.render.projection import longest_glide


class TrailSystem(System):
    """Runs when everything has been moved."""

    stage = "order"
    _awaits = (Trail,)

    def process(self, dt: float) -> None:
        world, jump = self.world, longest_glide(self.world.view)
        for entity, (trail, position) in world.query(Trail, Position):
            try:
                rotation = world.try_get(entity, Rotation)
                x, y = position + Vec(*trail.offset).rotated(rotation.angle if rotation else 0)
                points = trail.points
                if points and not (abs(x - points[0][0]) <= jump and abs(y - points[0][1]) <= jump):
                    points.clear()
                points.insert(0, (x, y))
                # One more than is seen, for drawing between ticks.
                del points[ceil(world.ticks(trail.lifetime)) + 2 :]
            except BAD_DATA as error:
                raise fault(entity, "Trail", error) from None
