# cython: infer_types=True
"""The last of continuous collision: a body that is flung or squeezed still never crosses an obstacle."""

import cython

from ecsgame.features.physics.aabb import Aabb
from ecsgame.features.physics.broad_phase import BroadPhase
from ecsgame.features.physics.contacts import Contacts
from ecsgame.features.physics.indices import Indices
from ecsgame.features.physics.narrow_phase import NarrowPhase
from ecsgame.features.physics.tables import Tables
from ecsgame.geometry.gap import Gap
from ecsgame.geometry.outline import Outline

if not cython.compiled:
    from ecsgame.features.physics.rows import BodyRow, ShapeRow
    from ecsgame.geometry.gap import MISS
    from ecsgame.geometry.outline import POINT
    from ecsgame.maths import cos, sin


class Continuous:
    """Sweeps only a small core inside each shape, which never catches on what the body slides along.

    A leg of the path starts at `time`, when the body has moved by (x, y), and adds `move` in `span` seconds.
    """

    def __init__(self, broad_phase: BroadPhase, contacts: Contacts) -> None:
        self.broad_phase = broad_phase
        self.contacts = contacts
        self.tables: Tables = contacts.tables
        self.narrow_phase = NarrowPhase(self.tables)
        self.box = Aabb()
        self.dt = self.time = self.x = self.y = self.span = self.move_x = self.move_y = 0.0
        self.fraction = self.end_x = self.end_y = self.turned_x = self.turned_y = 0.0
        self.stopper: cython.longlong = 0

    def clamp(self, body: BodyRow, dt: float) -> None:
        """Cuts a finished move short at the first obstacle. The body keeps its speed, to bounce next tick."""
        moved = body.shift_x * body.shift_x + body.shift_y * body.shift_y
        if body.bent or body.squeezed or 4 * moved > body.thickness * body.thickness:
            self.dt, self.time, self.x, self.y = dt, 0.0, 0.0, 0.0
            if not (body.bent and self._stopped_before_last_bend(body)):
                self._stopped(body, dt, body.shift_x, body.shift_y)

    def _stopped_before_last_bend(self, body: BodyRow) -> bool:
        bend: float
        x: float
        y: float
        path = self.tables.paths[body.index]
        for legs, (bend, x, y) in enumerate(path):
            if self._stopped(body, bend * self.dt, x - body.x, y - body.y):
                del path[legs:]
                return True
        return False

    def _stopped(self, body: BodyRow, time: float, x: float, y: float) -> bool:
        """Follows one straight leg, to where the body has moved by (x, y) at `time`."""
        found: Indices
        self.span, self.move_x, self.move_y, self.fraction = time - self.time, x - self.x, y - self.y, MISS
        part = body.first_shape
        while part:
            shape = self.tables.shapes[part]
            self.box.around(shape, body.x + self.x, body.y + self.y, 0.0)
            self.box.stretch(self.move_x, self.move_y)
            found = self.broad_phase.search_solid(shape, self.box)
            for i in range(found.count):
                other = self.tables.shapes[found.items[i]]
                if not other.body.dynamic and self._blocks(other, shape):
                    self._sweep(shape, other)
            part = shape.next
        self.time, self.x, self.y = time, x, y
        if self.fraction != MISS:
            body.shift_x, body.shift_y = self.end_x, self.end_y
        return self.fraction != MISS

    def _blocks(self, obstacle: ShapeRow, shape: ShapeRow) -> bool:
        first: cython.bint = shape.body.entity < obstacle.body.entity
        index = self.contacts.find(shape, obstacle) if first else self.contacts.find(obstacle, shape)
        contact = self.tables.contacts[index]
        passed: cython.bint = contact.solid and (contact.ignored or contact.skipped)
        return not passed and self.contacts.pushed_by(shape, obstacle)

    def _sweep(self, shape: ShapeRow, obstacle: ShapeRow) -> None:
        gap: Gap = self.narrow_phase.gap
        outline: Outline = self.tables.outlines[shape.index]
        a, b = shape.body, obstacle.body
        core_x = a.cosine * outline.centre_x - a.sine * outline.centre_y + self.x
        core_y = a.sine * outline.centre_x + a.cosine * outline.centre_y + self.y
        x, y = self.move_x - b.travel_x * self.span, self.move_y - b.travel_y * self.span
        # The core's move is taken as the obstacle sees it, from where the obstacle turns.
        spin = 0.0 if b.round else b.spin
        from_x = a.x - b.x + core_x - (b.shift_x + b.travel_x * self.time)
        from_y = a.y - b.y + core_y - (b.shift_y + b.travel_y * self.time)
        self._turn(from_x + x, from_y + y, -spin * self.span)
        x, y = x + self.turned_x, y + self.turned_y
        if obstacle.one_way and y * b.cosine - x * b.sine <= 0:
            return
        self.narrow_phase.place(gap.a, obstacle, a, self.time)
        gap.b.place(POINT, core_x, core_y, 1.0, 0.0)
        gap.b.radius = shape.thickness / 4 + 0.01
        fraction = gap.cast(x, y, 0.0)
        if fraction == MISS or gap.distance < -gap.b.radius or x * gap.normal_x + y * gap.normal_y >= 0:
            return
        stopper = b.entity
        if fraction < self.fraction or (fraction == self.fraction and stopper < self.stopper):
            self.fraction, self.stopper = fraction, stopper
            left = self.dt - self.time
            self._turn(from_x + x * fraction, from_y + y * fraction, spin * left)
            self.end_x = self.x + x * fraction + b.travel_x * left + self.turned_x
            self.end_y = self.y + y * fraction + b.travel_y * left + self.turned_y

    def _turn(self, x: float, y: float, angle: float) -> None:
        """Sets `turned` to how far the point (x, y) moves as it turns about the origin."""
        self.turned_x = self.turned_y = 0.0
        if angle != 0:
            cosine, sine = cos(angle), sin(angle)
            self.turned_x, self.turned_y = x * cosine - y * sine - x, x * sine + y * cosine - y
