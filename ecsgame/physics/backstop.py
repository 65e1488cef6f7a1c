"""Keeps the solver from flinging or squeezing a body through an obstacle that was not in its way before."""

import cython

from ecsgame.geometry.gap import Gap
from ecsgame.physics.area import Area
from ecsgame.physics.broad_phase import BroadPhase, Visitor
from ecsgame.physics.link import Link
from ecsgame.physics.links import Links
from ecsgame.physics.motion import Motion
from ecsgame.physics.proxy import Proxy

if not cython.compiled:
    from ecsgame.geometry.gap import MISS
    from ecsgame.physics.proxy import POINT


class Backstop(Visitor):
    """Sweeps only a small core at the centre of mass, which never catches on what the body slides along."""

    def __init__(self, broad_phase: BroadPhase, links: Links) -> None:
        self.broad_phase = broad_phase
        self.links = links
        self.gap = Gap()
        self.area = Area()
        self.dt = self.fraction = self.end_x = self.end_y = 0.0
        self.stopper = 0

    def check(self, proxy: Proxy, dt: float) -> cython.int:
        """Cuts short a solved move at the first obstacle. The body keeps its speed, to bounce next tick."""
        motion: Motion = proxy.motion
        x, y = motion.shift_x - motion.bend_x, motion.shift_y - motion.bend_y
        if 4 * (x * x + y * y) <= proxy.outline.thickness * proxy.outline.thickness:
            return 0
        self.dt, self.fraction = dt, MISS
        self.area.around(proxy, proxy.x + motion.bend_x, proxy.y + motion.bend_y, 0.0)
        self.area.stretch(x, y)
        self.broad_phase.find_pushers(proxy, self.area, self)
        if self.fraction != MISS:
            motion.shift_x, motion.shift_y = self.end_x, self.end_y
        return 0

    def visit(self, a: Proxy, b: Proxy) -> cython.int:
        if b.body is not None:
            return 0
        link: Link | None = self.links.find(a, b)
        if link is not None and link.pushes and not link.solid():
            return 0
        motion: Motion = a.motion
        carried_x, carried_y = (
            b.motion.travel_x * (self.dt - motion.clock),
            b.motion.travel_y * (self.dt - motion.clock),
        )
        x, y = motion.shift_x - motion.bend_x - carried_x, motion.shift_y - motion.bend_y - carried_y
        if not a.pushed_by(b) or (b.one_way and y * b.cosine - x * b.sine <= 0):
            return 0
        b.place(self.gap.a, a, motion.clock)
        self.gap.b.place(POINT, motion.arm_x + motion.bend_x, motion.arm_y + motion.bend_y, 1.0, 0.0)
        self.gap.b.radius = a.outline.thickness / 4 + 0.01
        fraction = self.gap.cast(x, y, 0.0)
        if (
            fraction == MISS
            or x * self.gap.normal_x + y * self.gap.normal_y >= 0
            or self.gap.distance < -self.gap.b.radius
        ):
            return 0
        if fraction < self.fraction or (fraction == self.fraction and b.id < self.stopper):
            self.fraction, self.stopper = fraction, b.id
            self.end_x = motion.bend_x + x * fraction + carried_x
            self.end_y = motion.bend_y + y * fraction + carried_y
        return 0
