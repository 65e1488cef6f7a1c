# cython: infer_types=True
"""Exact tests for a pair of shapes that push, at any time within the tick that is being solved."""

import cython

from ecsgame.features.physics.tables import Tables
from ecsgame.geometry.gap import Gap
from ecsgame.geometry.hull import Hull
from ecsgame.geometry.manifold import Manifold
from ecsgame.geometry.outline import Outline

if not cython.compiled:
    from math import cos, fabs, sin

    from ecsgame.features.physics.limits import FARTHEST, HAIRLINE
    from ecsgame.features.physics.rows import BodyRow, ContactRow, ShapeRow
    from ecsgame.geometry.gap import MISS, cast_circle

# Pixels. A pair that pushes separates only beyond this, so a resting crate keeps its contact.
CONTACT_MARGIN = 0.5
# Pixels. What is found deeper than this in a one-way collider came from inside, not from above.
ONE_WAY_DEPTH = 2.0
# The cosine of the steepest face of a one-way collider that still counts as its top.
ONE_WAY_SLOPE = 0.5
# A tick's turn is swept in steps so short that neither can jump the other, but in no more than this.
MOST_TURNS = 32


class NarrowPhase:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.gap = Gap()
        self.manifold = Manifold()

    def time_of_impact(self, a: ShapeRow, b: ShapeRow, time: float, dt: float) -> float:
        """When the two next touch, from `time` on. It is later than `dt` if they do not in this tick."""
        first, second, left = a.body, b.body, dt - time
        speed_x, speed_y = second.travel_x - first.travel_x, second.travel_y - first.travel_y
        if a.round and b.round and a.right + b.right >= HAIRLINE:
            x = second.x - first.x + (second.shift_x - first.shift_x) + speed_x * time
            y = second.y - first.y + (second.shift_y - first.shift_y) + speed_y * time
            fraction = cast_circle(x, y, speed_x * left, speed_y * left, a.right + b.right)
        else:
            fraction = self._cast(a, b, time, left, speed_x * left, speed_y * left)
        return 2 * dt if fraction == MISS else min(time + fraction * left, dt)

    def near(self, a: ShapeRow, b: ShapeRow, time: float) -> bool:
        self._place_both(a, b, time)
        return self.gap.measure() <= CONTACT_MARGIN

    def collide(self, contact: ContactRow, time: float, dt: float) -> None:
        """Gives the contact its points, from the last call of `near`."""
        a, b = contact.body_a, contact.body_b
        x, y = (b.velocity_x - a.velocity_x) * dt, (b.velocity_y - a.velocity_y) * dt
        # The foreseen path falls freely, though the solver will hold up a body that is on a floor.
        self.gap.overlook_seam(x, y, max(a.pull, b.pull) * dt * time / 2)
        self.manifold.build(self.gap)
        self._take_manifold(contact, time)
        if self.gap.distance < -HAIRLINE:
            if contact.moves_a and -4 * self.gap.distance > contact.a.thickness:
                a.squeezed = True
            if contact.moves_b and -4 * self.gap.distance > contact.b.thickness:
                b.squeezed = True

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
