"""The last defence against tunnelling: a body that is flung or squeezed still never crosses an obstacle."""

import cython

from ecsgame.features.physics.area import Area
from ecsgame.features.physics.broad_phase import BroadPhase, Visitor
from ecsgame.features.physics.link import Link
from ecsgame.features.physics.links import Links
from ecsgame.features.physics.motion import Motion
from ecsgame.features.physics.proxy import Proxy
from ecsgame.geometry.gap import Gap

if not cython.compiled:
    from math import cos, sin

    from ecsgame.features.physics.proxy import POINT
    from ecsgame.geometry.gap import MISS


class Backstop(Visitor):
    """Sweeps only a small core at the centre of mass, which never catches on what the body slides along."""

    def __init__(self, broad_phase: BroadPhase, links: Links) -> None:
        self.broad_phase = broad_phase
        self.links = links
        self.gap = Gap()
        self.area = Area()
        self.dt = self.time = self.x = self.y = self.span = self.move_x = self.move_y = 0.0
        self.fraction = self.end_x = self.end_y = self.turned_x = self.turned_y = 0.0
        self.stopper = 0

    def check(self, proxy: Proxy, dt: float) -> cython.int:
        """Cuts a finished move short at the first obstacle. The body keeps its speed, to bounce next tick."""
        bend: float
        x: float
        y: float
        motion: Motion = proxy.motion
        moved = motion.shift_x * motion.shift_x + motion.shift_y * motion.shift_y
        if proxy.path is None and not motion.squeezed and 4 * moved <= proxy.thickness * proxy.thickness:
            return 0
        self.dt, self.time, self.x, self.y = dt, 0.0, 0.0, 0.0
        for legs, (bend, x, y) in enumerate(proxy.path or ()):
            if self._stopped(proxy, bend * dt, x - proxy.x, y - proxy.y):
                proxy.path = (proxy.path or [])[:legs]
                return 0
        self._stopped(proxy, dt, motion.shift_x, motion.shift_y)
        return 0

    def visit(self, a: Proxy, b: Proxy) -> cython.int:
        if b.body is not None or not a.pushed_by(b):
            return 0
        link: Link | None = self.links.find(a, b)
        if link is not None and link.pushes and not link.solid():
            return 0
        x, y = self.move_x - b.motion.travel_x * self.span, self.move_y - b.motion.travel_y * self.span
        # The core's move is taken as the obstacle sees it, from where the obstacle turns.
        spin = 0.0 if b.round else b.motion.spin
        from_x = a.x - b.x + a.motion.arm_x + self.x - b.motion.travel_x * self.time
        from_y = a.y - b.y + a.motion.arm_y + self.y - b.motion.travel_y * self.time
        self._turn(from_x + x, from_y + y, -spin * self.span)
        x, y = x + self.turned_x, y + self.turned_y
        if b.one_way and y * b.cosine - x * b.sine <= 0:
            return 0
        b.place(self.gap.a, a, self.time)
        self.gap.b.place(POINT, a.motion.arm_x + self.x, a.motion.arm_y + self.y, 1.0, 0.0)
        self.gap.b.radius = a.thickness / 4 + 0.01
        fraction = self.gap.cast(x, y, 0.0)
        inside: cython.bint = self.gap.distance < -self.gap.b.radius
        if fraction == MISS or inside or x * self.gap.normal_x + y * self.gap.normal_y >= 0:
            return 0
        if fraction < self.fraction or (fraction == self.fraction and b.id < self.stopper):
            self.fraction, self.stopper = fraction, b.id
            left = self.dt - self.time
            self._turn(from_x + x * fraction, from_y + y * fraction, spin * left)
            self.end_x = self.x + x * fraction + b.motion.travel_x * left + self.turned_x
            self.end_y = self.y + y * fraction + b.motion.travel_y * left + self.turned_y
        return 0

    def _turn(self, x: float, y: float, angle: float) -> None:
        """Sets `turned` to how far the point (x, y) moves as it turns about the origin."""
        self.turned_x = self.turned_y = 0.0
        if angle != 0:
            cosine, sine = cos(angle), sin(angle)
            self.turned_x, self.turned_y = x * cosine - y * sine - x, x * sine + y * cosine - y

    def _stopped(self, proxy: Proxy, time: float, x: float, y: float) -> cython.bint:
        """Follows one straight leg, to where the body has moved by (x, y) at `time`."""
        self.span, self.move_x, self.move_y, self.fraction = time - self.time, x - self.x, y - self.y, MISS
        self.area.around(proxy, proxy.x + self.x, proxy.y + self.y, 0.0)
        self.area.stretch(self.move_x, self.move_y)
        self.broad_phase.find_pushers(proxy, proxy, self.area, self)
        self.time, self.x, self.y = time, x, y
        if self.fraction != MISS:
            proxy.motion.shift_x, proxy.motion.shift_y = self.end_x, self.end_y
        return self.fraction != MISS
