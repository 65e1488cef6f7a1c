"""The upright rectangles in which the broad phase looks."""

import cython

from ecsgame.features.physics.proxy import Proxy

if not cython.compiled:
    from math import fabs

# Pixels. Covers the tolerance for touching, and the skin that hairline shapes are given.
PADDING = 0.06


class Area:
    def __init__(self) -> None:
        self.set(0.0, 0.0, 0.0, 0.0)

    def set(self, left: float, top: float, right: float, bottom: float) -> None:
        self.left, self.top, self.right, self.bottom = left, top, right, bottom

    def around(self, proxy: Proxy, x: float, y: float, padding: float) -> None:
        """Covers the proxy as if it were at (x, y)."""
        padding += PADDING
        self.left, self.right = x + (proxy.left - padding), x + (proxy.right + padding)
        self.top, self.bottom = y + (proxy.top - padding), y + (proxy.bottom + padding)

    def stretch(self, x: float, y: float) -> None:
        """Also covers everything on the way to (x, y) from here."""
        # Exactly min(x, 0) and max(x, 0), which the compiler would make into mispredicted branches.
        self.left += (x - fabs(x)) / 2
        self.top += (y - fabs(y)) / 2
        self.right += (x + fabs(x)) / 2
        self.bottom += (y + fabs(y)) / 2

    def ahead_of(self, proxy: Proxy, dt: float) -> None:
        """Covers what is left of the proxy's motion in this tick."""
        swing = 0.0
        if not proxy.round:
            turn = fabs(proxy.motion.turn) + fabs(proxy.motion.spin) * dt
            swing = 2 * proxy.outline.reach * min(turn, 1.0)
        self.around(proxy, proxy.x + proxy.motion.bend_x, proxy.y + proxy.motion.bend_y, swing)
        left = dt - proxy.motion.clock
        self.stretch(proxy.motion.travel_x * left, proxy.motion.travel_y * left)

    def ahead_of_both(self, a: Proxy, b: Proxy, dt: float) -> None:
        self.ahead_of(a, dt)
        left, top, right, bottom = self.left, self.top, self.right, self.bottom
        self.ahead_of(b, dt)
        self.left, self.top = min(self.left, left), min(self.top, top)
        self.right, self.bottom = max(self.right, right), max(self.bottom, bottom)

    def behind(self, proxy: Proxy) -> cython.int:
        """Covers the way by which the proxy came here in this tick."""
        x: float
        y: float
        self.around(proxy, proxy.x, proxy.y, proxy.skin)
        left = right = proxy.start_x - proxy.x
        top = bottom = proxy.start_y - proxy.y
        if proxy.path is None:
            self.stretch(left, top)
            return 0
        for _, x, y in proxy.path:
            left, right = min(left, x - proxy.x), max(right, x - proxy.x)
            top, bottom = min(top, y - proxy.y), max(bottom, y - proxy.y)
        self.stretch(min(left, 0.0), min(top, 0.0))
        self.stretch(max(right, 0.0), max(bottom, 0.0))
        return 0
