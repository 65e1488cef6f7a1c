"""Tests along the way that two entities came during the tick. Times here are fractions of it."""

import cython

from ecsgame.features.physics.proxy import Proxy
from ecsgame.geometry.gap import Gap

if not cython.compiled:
    from ecsgame.geometry.gap import MISS, TOUCH


class Trails:
    def __init__(self) -> None:
        self.gap = Gap()
        self.x = self.y = 0.0

    def judge(self, proxy: Proxy, dt: float) -> cython.int:
        """Decides whether the proxy travelled here or was teleported, and whether it must be swept."""
        x, y = proxy.x - proxy.start_x, proxy.y - proxy.start_y
        moved = x * x + y * y
        stride = proxy.stride
        if proxy.velocity is not None:
            stride = max(
                stride,
                (proxy.velocity.x * proxy.velocity.x + proxy.velocity.y * proxy.velocity.y) * (dt * dt),
            )
        if not moved <= stride * 1.001:
            proxy.start_x, proxy.start_y, proxy.path, proxy.fast = proxy.x, proxy.y, None, False
            return 0
        proxy.fast = (moved if proxy.path is None else stride) > proxy.thickness * proxy.thickness
        return 0

    def touching(self, a: Proxy, b: Proxy) -> cython.bint:
        """Whether they touch now, at the end of the tick."""
        reach = self._reach(a, b) + TOUCH
        if a.round and b.round:
            x, y, reach = b.x - a.x, b.y - a.y, reach + (a.right + b.right)
            return x * x + y * y <= reach * reach
        self.place(a, b, 1.0)
        return self.gap.measure() <= reach

    def first_touch(self, a: Proxy, b: Proxy) -> float:
        """When they first touched on the way, or MISS."""
        start: float = 0.0
        end: float
        if a.path is not None or b.path is not None:
            for end in sorted([bend[0] for bend in (a.path or []) + (b.path or [])]):
                time = self._sweep(a, b, start, end)
                if time != MISS:
                    return time
                start = end
        return self._sweep(a, b, start, 1.0)

    def place(self, a: Proxy, b: Proxy, time: float) -> cython.int:
        """Puts both in the gap where they were at `time`, measured from where `a` is now."""
        self._locate(a, time)
        self.gap.a.place(a.outline, self.x, self.y, a.cosine, a.sine)
        self._locate(b, time)
        self.gap.b.place(b.outline, b.x - a.x + self.x, b.y - a.y + self.y, b.cosine, b.sine)
        return 0

    def _sweep(self, a: Proxy, b: Proxy, start: float, end: float) -> float:
        self._locate(b, end)
        x, y = self.x, self.y
        self._locate(a, end)
        x, y = x - self.x, y - self.y
        self._locate(b, start)
        x, y = x - self.x, y - self.y
        self._locate(a, start)
        x, y = x + self.x, y + self.y
        self.place(a, b, start)
        fraction = self.gap.cast(x, y, self._reach(a, b))
        return MISS if fraction == MISS else start + (end - start) * fraction

    def _reach(self, a: Proxy, b: Proxy) -> float:
        """A mover that stops a skin short of what is solid still touches it."""
        return 0.0 if a.sensor or b.sensor else max(a.skin, b.skin)

    def _locate(self, proxy: Proxy, time: float) -> cython.int:
        """Sets `x` and `y` to where the proxy was at `time`, measured from where it is now."""
        bend: float
        bend_x: float
        bend_y: float
        self.x = self.y = 0.0
        if time >= 1 or proxy.still:
            return 0
        since, from_x, from_y = 0.0, proxy.start_x - proxy.x, proxy.start_y - proxy.y
        until, to_x, to_y = 1.0, 0.0, 0.0
        if proxy.path is not None:
            for bend, bend_x, bend_y in proxy.path:
                if bend > time:
                    until, to_x, to_y = bend, bend_x - proxy.x, bend_y - proxy.y
                    break
                since, from_x, from_y = bend, bend_x - proxy.x, bend_y - proxy.y
        share = (time - since) / (until - since)
        self.x, self.y = from_x + (to_x - from_x) * share, from_y + (to_y - from_y) * share
        return 0
