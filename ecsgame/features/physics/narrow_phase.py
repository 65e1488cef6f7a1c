"""Exact tests for a pair that pushes, at any time within the tick that is being solved."""

import cython

from ecsgame.features.physics.link import Link
from ecsgame.features.physics.proxy import Proxy
from ecsgame.geometry.gap import Gap
from ecsgame.geometry.manifold import Manifold

if not cython.compiled:
    from math import fabs

    from ecsgame.features.physics.proxy import HAIRLINE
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
    def __init__(self) -> None:
        self.gap = Gap()
        self.manifold = Manifold()

    def meeting(self, a: Proxy, b: Proxy, time: float, dt: float) -> float:
        """When the two next touch, from `time` on. It is later than `dt` if they do not in this tick."""
        speed_x, speed_y = b.motion.travel_x - a.motion.travel_x, b.motion.travel_y - a.motion.travel_y
        left = dt - time
        if a.round and b.round and a.right + b.right >= HAIRLINE:
            x = b.x - a.x + (b.motion.shift_x - a.motion.shift_x) + speed_x * time
            y = b.y - a.y + (b.motion.shift_y - a.motion.shift_y) + speed_y * time
            fraction = cast_circle(x, y, speed_x * left, speed_y * left, a.right + b.right)
        else:
            fraction = self._cast(a, b, time, left, speed_x * left, speed_y * left)
        return 2 * dt if fraction == MISS else min(time + fraction * left, dt)

    def near(self, a: Proxy, b: Proxy, time: float) -> cython.bint:
        self._place(a, b, time)
        return self.gap.measure() <= CONTACT_MARGIN

    def fit(self, link: Link, time: float, dt: float) -> None:
        """Gives the link its points, from the last call of `near`."""
        x = (link.b.motion.velocity_x - link.a.motion.velocity_x) * dt
        y = (link.b.motion.velocity_y - link.a.motion.velocity_y) * dt
        # The foreseen path falls freely, though the solver will hold up a body that is on a floor.
        self.gap.overlook_seam(x, y, max(link.a.motion.pull, link.b.motion.pull) * dt * time / 2)
        self.manifold.build(self.gap)
        link.fit(self.manifold, time)
        if self.gap.distance < -HAIRLINE:
            if link.moves_a and -4 * self.gap.distance > link.a.thickness:
                link.a.motion.squeezed = True
            if link.moves_b and -4 * self.gap.distance > link.b.thickness:
                link.b.motion.squeezed = True

    def passes_one_way(self, link: Link) -> cython.bint:
        """Whether a link that has just been fitted meets a one-way collider anywhere but on top."""
        deep: cython.bint = self.gap.distance < -ONE_WAY_DEPTH
        if link.a.one_way and (
            deep or link.normal_x * link.a.sine - link.normal_y * link.a.cosine < ONE_WAY_SLOPE
        ):
            return True
        return link.b.one_way and (
            deep or link.normal_y * link.b.cosine - link.normal_x * link.b.sine < ONE_WAY_SLOPE
        )

    def _cast(self, a: Proxy, b: Proxy, time: float, left: float, x: float, y: float) -> float:
        """The fraction of the `left` seconds, in which b moves by (x, y), at which they touch."""
        step: cython.int
        swing = 0.0 if a.round else fabs(a.motion.spin) * a.outline.reach * left
        swing += 0.0 if b.round else fabs(b.motion.spin) * b.outline.reach * left
        steps: cython.int = 1 + cython.cast(
            cython.int, min(4 * swing / (a.thickness + b.thickness + HAIRLINE), MOST_TURNS - 1.0)
        )
        for step in range(steps):
            self._place(a, b, time + left * step / steps)
            fraction = self.gap.cast(x / steps, y / steps, 0.0)
            if fraction != MISS:
                return (step + fraction) / steps
        return MISS

    def _place(self, a: Proxy, b: Proxy, time: float) -> None:
        a.place(self.gap.a, a, time)
        b.place(self.gap.b, a, time)
        if a.thickness + b.thickness < HAIRLINE:
            self.gap.a.radius += HAIRLINE
