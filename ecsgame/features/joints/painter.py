"""Draws a DistanceJoint as a rod, a rope or a spring."""

from array import array
from itertools import chain
from math import isfinite, sqrt
from typing import Any

from ecsgame.core.motion import Position
from ecsgame.core.simulation import Simulation
from ecsgame.features.joints.components import DistanceJoint
from ecsgame.features.joints.placing import ORIGIN, Point, anchors_of, distance, length_of
from ecsgame.render.batch import Batch, packed
from ecsgame.render.painter import Painter
from ecsgame.render.strokes import stroke

ROPE_PIECES = 20
# Pixels of a spring at rest for each of its zigzags, and the fewest and most that it has.
COIL_PITCH = 8
FEWEST_COILS, MOST_COILS = 6, 60


class DistancePainter(Painter):
    def __init__(self, world: Simulation, batch: Batch) -> None:
        super().__init__(world, batch, DistanceJoint)

    def paint(
        self, entity: int, drawing: DistanceJoint, companion: Any, x: float, y: float, angle: float
    ) -> None:
        world, bodies = self.world, drawing.bodies
        if drawing.color is None or not bodies:
            return
        if not all(world.alive(it) and world.has(it, Position) for it in bodies if it):
            return
        start, end = anchors_of(drawing, *(self.poses.of(it) if it else ORIGIN for it in bodies))
        if isfinite(distance(start, end)):
            points = array("d", chain.from_iterable(_path(drawing, start, end)))
            stroke(self.batch, points, array("d", [drawing.thickness]), array("I", [packed(drawing.color)]))


def _path(joint: DistanceJoint, start: Point, end: Point) -> list[Point]:
    span, length = distance(start, end), length_of(joint)
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    if joint.min_length is not None and span < length:
        # A parabola that dips by d is 8 d^2 / 3 span longer than its span, and a folded rope dips by half.
        dip = sqrt(3 * span * (length - span) / 8 + (length - span) ** 2 / 4)
        shares = [piece / ROPE_PIECES for piece in range(ROPE_PIECES + 1)]
        return [(x + across * it, y + down * it + 4 * dip * it * (1 - it)) for it in shares]
    if joint.frequency is None or joint.min_length is not None or span == 0:
        return [start, end]
    coils, width = int(min(max(length / COIL_PITCH, FEWEST_COILS), MOST_COILS)), 3 * joint.thickness / span
    turns = [(0.1 + 0.8 * (coil + 0.5) / coils, width if coil % 2 else -width) for coil in range(coils)]
    bends = [(0, 0), (0.1, 0), *turns, (0.9, 0), (1, 0)]
    return [(x + across * along - down * aside, y + down * along + across * aside) for along, aside in bends]
