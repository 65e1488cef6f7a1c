"""Keeps the members of a group that stand still apart from those that move, so that they cost nothing."""

from typing import Any

import cython

from ecsgame.features.physics.airspace import Airspace
from ecsgame.features.physics.area import Area
from ecsgame.features.physics.grid import Grid
from ecsgame.features.physics.group import Group
from ecsgame.features.physics.proxy import Proxy

# What has not changed for this long is likely to stay as it is.
IDLE_TICKS = 3


class Shelves:
    """The `moving` grid is filled afresh from `restless` when it is needed; `still` holds `settled`.

    Which shelf a proxy is on changes only the cost of finding it, never what is found.
    """

    def __init__(self, group: Group, airspace: Airspace) -> None:
        self.group = group
        self.restless: list[Any] = []
        self.settled: list[Any] = []
        self.moving = Grid()
        self.still = Grid()
        self.moving.reset(self.restless)
        self.flights = airspace.add(group, self.moving)
        self.area = Area()
        self.vacant = self.wasted = 0
        self.reshuffled = self.unswept = False

    def size(self) -> cython.Py_ssize_t:
        return len(self.restless) + len(self.settled) - self.vacant

    def add(self, proxy: Proxy) -> cython.int:
        proxy.still, proxy.watched_at = False, -1
        proxy.slot = len(self.restless)
        self.restless.append(proxy)
        return self.flights.make_room() if self.flights.count else 0

    def remove(self, proxy: Proxy) -> cython.int:
        last: Proxy
        proxy.cleared_at = -1
        if proxy.still:
            self.settled[proxy.slot] = None
            self.vacant += 1
        else:
            if proxy.flying:
                self.flights.land(proxy)
            last = self.restless.pop()
            if last is not proxy:
                self.flights.renumber(last, proxy.slot)
                self.restless[proxy.slot] = last
            self.reshuffled = True
        return 0

    def expire(self, now: cython.longlong) -> cython.int:
        # Rebuilding the still grid pays once the idle have cost as much as that would.
        if self.wasted > len(self.settled) or 2 * self.vacant > len(self.settled):
            self._settle(now)
        self.reshuffled = self.unswept = False
        return self.moving.reset(self.restless)

    def cover(self, proxy: Proxy, area: Area, now: cython.longlong) -> None:
        self.moving.put(proxy.slot, area)
        self.wasted += proxy.lively_at < now - IDLE_TICKS

    def fill(self, ahead: float, behind: cython.bint, now: cython.longlong) -> cython.int:
        """Covers each restless proxy, with its next `ahead` seconds or with the way that it came."""
        proxy: Proxy
        sweeping: cython.bint = behind or ahead > 0
        if self.moving.count == len(self.restless) and not (self.reshuffled or (sweeping and self.unswept)):
            return 0
        self.reshuffled, self.unswept = False, not sweeping
        self.moving.reset(self.restless)
        for proxy in self.restless:
            if proxy.flying:
                self.flights.cover(proxy.slot)
                continue
            if behind:
                self.area.behind(proxy)
            elif ahead > 0:
                self.area.ahead_of(proxy, ahead)
            else:
                self.area.around(proxy, proxy.x, proxy.y, 0.0)
            self.cover(proxy, self.area, now)
        return 0

    def _settle(self, now: cython.longlong) -> cython.int:
        proxy: Proxy
        everyone = [*filter(None, self.settled), *self.restless]
        self.restless, self.settled = [], []
        self.vacant = self.wasted = 0
        for proxy in everyone:
            if proxy.flying:
                self.flights.renumber(proxy, len(self.restless))
                self.restless.append(proxy)
            elif proxy.still or proxy.lively_at < now - IDLE_TICKS:
                proxy.still, proxy.slot = True, len(self.settled)
                self.settled.append(proxy)
            else:
                self.add(proxy)
        self.still.reset(self.settled)
        for proxy in self.settled:
            self.area.around(proxy, proxy.x, proxy.y, 0.0)
            self.still.put(proxy.slot, self.area)
        return 0
