# cython: infer_types=True
"""Exact tests for a pair of shapes that push, at any time within the tick that is being solved."""

import cython

from ecsgame.features.physics.indices import Indices
from ecsgame.features.physics.pairs import Pairs
from ecsgame.features.physics.tables import Tables
from ecsgame.geometry.gap import Gap
from ecsgame.geometry.hull import Hull
from ecsgame.geometry.manifold import Manifold
from ecsgame.geometry.outline import Outline

if not cython.compiled:
    from math import fabs

    from ecsgame.features.physics.cache import fetch_pairs
    from ecsgame.features.physics.limits import FARTHEST, HAIRLINE, RADIANS
    from ecsgame.features.physics.rows import BodyRow, ContactRow, ShapeRow
    from ecsgame.geometry.gap import LEAST_BLOCKED, MISS, cast_circle
    from ecsgame.maths import cos, sin

# Pixels. A pair that pushes separates only beyond this, so a resting crate keeps its contact.
CONTACT_MARGIN = 0.5
# Pixels. What is found deeper than this in a one-way collider came from inside, not from above.
ONE_WAY_DEPTH = 2.0
# The cosine of the steepest face of a one-way collider that still counts as its top.
ONE_WAY_SLOPE = 0.5
# A tick's turn is swept in steps so short that neither can jump the other, but in no more than this.
MOST_TURNS = 32
# Pixels. Until its bodies have moved this far between them, a contact keeps its points.
RECYCLING_DISTANCE = 0.05
# Pixels. Bounding circles that pass with this much to spare hold nothing that touches, however thin.
CLEARANCE = 0.11


class NarrowPhase:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.gap = Gap()
        self.manifold = Manifold()

    def sift_pairs(self, pairs: Pairs, dt: float) -> None:
        """Drops those that pass each other by. It has no branch to mispredict."""
        for i in range(pairs.count):
            fetch_pairs(self.tables, pairs, i, 1)
            a, b = pairs.items[2 * i], pairs.items[2 * i + 1]
            near: cython.int = self._may_meet(self.tables.shapes[a], self.tables.shapes[b], 0.0, dt)
            pairs.items[2 * i] = a | (near - 1)
        pairs.drop_marked(0, pairs.count)

    def sift_found(self, shape: ShapeRow, found: Indices, time: float, dt: float) -> None:
        """The same for what a search has found near one shape, from `time` on."""
        kept: cython.int = 0
        for i in range(found.count):
            other = found.items[i]
            near: cython.int = self._may_meet(shape, self.tables.shapes[other], time, dt)
            found.items[kept] = other
            kept += near & (other != shape.index)
        found.count = kept

    def time_of_impact(self, a: ShapeRow, b: ShapeRow, time: float, dt: float) -> float:
        """When the two next touch, from `time` on. It is later than `dt` if they do not in this tick."""
        first, second, left = a.body, b.body, dt - time
        speed_x, speed_y = second.travel_x - first.travel_x, second.travel_y - first.travel_y
        if _are_balls(a, b):
            x = second.x - first.x + (second.shift_x - first.shift_x) + speed_x * time
            y = second.y - first.y + (second.shift_y - first.shift_y) + speed_y * time
            fraction = cast_circle(x, y, speed_x * left, speed_y * left, a.radius + b.radius)
        else:
            fraction = self._cast(a, b, time, left, speed_x * left, speed_y * left)
        return 2 * dt if fraction == MISS else min(time + fraction * left, dt)

    def near(self, a: ShapeRow, b: ShapeRow, time: float) -> bool:
        if _are_balls(a, b):
            first, second = a.body, b.body
            x, y = first.shift_x + first.travel_x * time, first.shift_y + first.travel_y * time
            apart_x = second.x - first.x + (second.shift_x + second.travel_x * time) - x
            apart_y = second.y - first.y + (second.shift_y + second.travel_y * time) - y
            self.manifold.join_circles(apart_x, apart_y, a.radius, b.radius)
            self.manifold.x[0] += x
            self.manifold.y[0] += y
            self.gap.distance = self.manifold.separation[0]
        else:
            self._place_both(a, b, time)
            self.gap.measure()
        return self.gap.distance <= CONTACT_MARGIN

    def update(self, contact: ContactRow, dt: float) -> bool:
        """Gives a contact from the last tick its points for this one. False if it has come apart."""
        a, b = contact.body_a, contact.body_b
        if contact.recyclable and self._recycle(contact, dt):
            return True
        if not self.near(contact.a, contact.b, 0.0):
            return False
        self.collide(contact, 0.0, dt)
        contact.recyclable = -4 * self.gap.distance <= min(contact.a.thickness, contact.b.thickness)
        contact.found_x[0], contact.found_y[0], contact.found_angle[0] = a.x + a.arm_x, a.y + a.arm_y, a.angle
        contact.found_x[1], contact.found_y[1], contact.found_angle[1] = b.x + b.arm_x, b.y + b.arm_y, b.angle
        contact.found_settings = a.settings + b.settings
        contact.found_separation[0], contact.found_separation[1] = (
            contact.separation[0],
            contact.separation[1],
        )
        return True

    def collide(self, contact: ContactRow, time: float, dt: float) -> None:
        """Gives the contact its points, from the last call of `near`."""
        a, b = contact.body_a, contact.body_b
        x, y = (b.velocity_x - a.velocity_x) * dt, (b.velocity_y - a.velocity_y) * dt
        if not _are_balls(contact.a, contact.b):
            # The foreseen path falls freely, though the solver will hold up a body that is on a floor.
            self.gap.overlook_seam(x, y, max(a.pull, b.pull) * dt * time / 2)
            self.manifold.build(self.gap)
        contact.recyclable = False
        self._take_manifold(contact, time)
        if self.gap.distance < -HAIRLINE:
            a.squeezed |= -4 * self.gap.distance > contact.a.thickness
            b.squeezed |= -4 * self.gap.distance > contact.b.thickness

    def passes_one_way(self, contact: ContactRow) -> bool:
        """Whether a contact that has just been given its points meets a one-way shape anywhere but on top."""
        a, b, x, y = contact.body_a, contact.body_b, contact.normal_x, contact.normal_y
        deep: cython.bint = self.gap.distance < -ONE_WAY_DEPTH
        if contact.a.one_way and (deep or x * a.sine - y * a.cosine < ONE_WAY_SLOPE):
            return True
        return contact.b.one_way and (deep or y * b.cosine - x * b.sine < ONE_WAY_SLOPE)

    def place(self, hull: Hull, shape: ShapeRow, origin: BodyRow, time: float) -> None:
        """Puts the hull where the shape is `time` seconds into the tick, from `origin` for precision."""
        body = shape.body
        outline: Outline = self.tables.outlines[shape.index]
        x = body.x - origin.x + (body.shift_x + body.travel_x * time)
        y = body.y - origin.y + (body.shift_y + body.travel_y * time)
        turn = body.turn + body.spin * time
        if shape.round:
            hull.place(outline, x, y, 1.0, 0.0)
        elif turn == 0 or not fabs(turn) <= FARTHEST:
            hull.place(outline, x, y, body.cosine, body.sine)
        else:
            cosine, sine = cos(turn), sin(turn)
            x += body.arm_x - (cosine * body.arm_x - sine * body.arm_y)
            y += body.arm_y - (sine * body.arm_x + cosine * body.arm_y)
            hull.place(
                outline,
                x,
                y,
                body.cosine * cosine - body.sine * sine,
                body.sine * cosine + body.cosine * sine,
            )

    def _may_meet(self, a: ShapeRow, b: ShapeRow, time: float, dt: float) -> bool:
        """False only if their bounding circles stay apart from `time` on."""
        first, second = a.body, b.body
        speed_x, speed_y = second.travel_x - first.travel_x, second.travel_y - first.travel_y
        x = second.x - first.x + (second.shift_x - first.shift_x) + speed_x * time
        y = second.y - first.y + (second.shift_y - first.shift_y) + speed_y * time
        along = x * speed_x + y * speed_y
        nearest = min((fabs(along) - along) / 2 / (speed_x * speed_x + speed_y * speed_y + 1e-30), dt - time)
        x, y, reach = x + speed_x * nearest, y + speed_y * nearest, a.radius + b.radius + CLEARANCE
        return not x * x + y * y > reach * reach

    def _recycle(self, contact: ContactRow, dt: float) -> bool:
        """Follows so small a move by the levers alone, as the solver does within a tick."""
        a, b = contact.body_a, contact.body_b
        a_x, a_y = a.x + a.arm_x - contact.found_x[0], a.y + a.arm_y - contact.found_y[0]
        b_x, b_y = b.x + b.arm_x - contact.found_x[1], b.y + b.arm_y - contact.found_y[1]
        turn_a = (a.angle - contact.found_angle[0]) * RADIANS
        turn_b = (b.angle - contact.found_angle[1]) * RADIANS
        moved = (
            fabs(a_x) + fabs(a_y) + fabs(b_x) + fabs(b_y) + fabs(turn_a) * a.reach + fabs(turn_b) * b.reach
        )
        # One that is pressed on may be a seam, to be overlooked.
        blocked = (a.velocity_x - b.velocity_x) * contact.normal_x + (
            a.velocity_y - b.velocity_y
        ) * contact.normal_y
        if not moved <= RECYCLING_DISTANCE or blocked * dt > LEAST_BLOCKED:
            return False
        apart = (b_x - a_x) * contact.normal_x + (b_y - a_y) * contact.normal_y
        for point in range(2):
            turned = turn_b * contact.lever_b[point] - turn_a * contact.lever_a[point]
            contact.separation[point] = contact.found_separation[point] + apart + turned
        return a.settings + b.settings == contact.found_settings

    def _cast(self, a: ShapeRow, b: ShapeRow, time: float, left: float, x: float, y: float) -> float:
        """The fraction of the `left` seconds, in which b moves by (x, y), at which they touch."""
        swing = 0.0 if a.round else fabs(a.body.spin) * a.body.reach * left
        swing += 0.0 if b.round else fabs(b.body.spin) * b.body.reach * left
        steps = 1 + cython.cast(
            cython.int, min(4 * swing / (a.thickness + b.thickness + HAIRLINE), MOST_TURNS - 1.0)
        )
        for step in range(steps):
            self._place_both(a, b, time + left * step / steps)
            fraction = self.gap.cast(x / steps, y / steps, 0.0)
            if fraction != MISS:
                return (step + fraction) / steps
        return MISS

    def _place_both(self, a: ShapeRow, b: ShapeRow, time: float) -> None:
        self.place(self.gap.a, a, a.body, time)
        self.place(self.gap.b, b, a.body, time)
        if a.thickness + b.thickness < HAIRLINE:
            self.gap.a.radius += HAIRLINE

    def _take_manifold(self, contact: ContactRow, time: float) -> None:
        """Keeps the impulses of the points that are known from the last tick."""
        manifold: Manifold = self.manifold
        a, b, known = contact.body_a, contact.body_b, contact.count
        first, first_impulse = contact.feature[0], contact.normal_impulse[0]
        second, second_impulse = contact.feature[1], contact.normal_impulse[1]
        copy_points(contact, manifold, a.x, a.y)
        normal_x, normal_y = contact.normal_x, contact.normal_y
        a_x, a_y = a.arm_x + a.shift_x + a.travel_x * time, a.arm_y + a.shift_y + a.travel_y * time
        b_x = b.x - a.x + b.arm_x + b.shift_x + b.travel_x * time
        b_y = b.y - a.y + b.arm_y + b.shift_y + b.travel_y * time
        contact.normal_impulse[1] = along_a = along_b = 0.0
        for i in range(manifold.count):
            x, y, feature = manifold.x[i], manifold.y[i], manifold.feature[i]
            # A ball is pushed through its centre, where rounding would leave it a trace of spin.
            contact.lever_a[i] = 0.0 if contact.a.round else (x - a_x) * normal_y - (y - a_y) * normal_x
            contact.lever_b[i] = 0.0 if contact.b.round else (x - b_x) * normal_y - (y - b_y) * normal_x
            along_a += (x - a_x) * normal_x + (y - a_y) * normal_y
            along_b += (x - b_x) * normal_x + (y - b_y) * normal_y
            contact.separation[i] = 0.0
            contact.separation[i] = manifold.separation[i] - separation_at(contact, i, time)
            contact.feature[i] = feature
            if known == 2 and feature == second:
                contact.normal_impulse[i] = second_impulse
            elif known and (feature == first or known == manifold.count == 1):
                contact.normal_impulse[i] = first_impulse
            else:
                contact.normal_impulse[i] = 0.0
        share = 0.5 if manifold.count == 2 else 1.0
        contact.tangent_lever_a, contact.tangent_lever_b = along_a * share, along_b * share


def _are_balls(a: ShapeRow, b: ShapeRow) -> bool:
    return a.round and b.round and a.radius + b.radius >= HAIRLINE


def copy_points(contact: ContactRow, manifold: Manifold, x: float, y: float) -> None:
    """Takes the normal and the points of a manifold whose origin is (x, y)."""
    contact.count, contact.normal_x, contact.normal_y = manifold.count, manifold.normal_x, manifold.normal_y
    for i in range(manifold.count):
        contact.point_x[i], contact.point_y[i] = x + manifold.x[i], y + manifold.y[i]


def separation_at(contact: ContactRow, point: cython.int, time: float) -> float:
    a, b = contact.body_a, contact.body_b
    return (
        contact.separation[point]
        + (b.shift_x - a.shift_x) * contact.normal_x
        + (b.shift_y - a.shift_y) * contact.normal_y
        + (b.turn * contact.lever_b[point] - a.turn * contact.lever_a[point])
        - closing_speed(contact, point) * time
    )


def closing_speed(contact: ContactRow, point: cython.int) -> float:
    """Pixels a second by which the separation shrinks, averaged over the tick."""
    a, b = contact.body_a, contact.body_b
    return (
        (a.travel_x - b.travel_x) * contact.normal_x
        + (a.travel_y - b.travel_y) * contact.normal_y
        + (a.spin * contact.lever_a[point] - b.spin * contact.lever_b[point])
    )
