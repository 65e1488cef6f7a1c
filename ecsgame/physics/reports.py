"""The contacts stage: pairs that are reported but do not push, tested after everything has moved."""

from typing import Any

import cython

from ecsgame.geometry.manifold import Manifold
from ecsgame.physics.broad_phase import Visitor
from ecsgame.physics.link import Link
from ecsgame.physics.links import BY_ENTITIES, Links
from ecsgame.physics.proxy import Proxy
from ecsgame.physics.roster import Roster
from ecsgame.physics.trails import Trails

if not cython.compiled:
    from ecsgame.geometry.gap import MISS


class Reports(Visitor):
    def __init__(self, roster: Roster, links: Links) -> None:
        self.roster = roster
        self.links = links
        self.trails = Trails()
        self.manifold = Manifold()
        self.meetings: list[Any] = []
        #: The pairs of proxies that a mover has brought together in this tick, and the normal of each.
        self.bumps: dict[Any, Any] = {}

    def step(self, dt: float) -> None:
        self._survey(dt)
        self.meetings = []
        self.roster.broad_phase.find_reported(self, self.roster.now)
        self._add_bumps()
        self._review()
        self._begin()
        self.bumps.clear()
        self.roster.reports += 1

    def visit(self, a: Proxy, b: Proxy) -> cython.int:
        if a.moved_at != self.roster.reports and b.moved_at != self.roster.reports:
            return 0
        if a.id > b.id:
            a, b = b, a
        touching: cython.bint = self.trails.touching(a, b)
        if not (touching or a.fast or b.fast) or self.links.find(a, b) is not None:
            return 0
        if (a.group.mixed or b.group.mixed) and (a.pushes_with(b) or not self.links.asked(a, b)):
            return 0
        time = self.trails.first_touch(a, b)
        if touching or time != MISS:
            self.meetings.append((min(time, 1.0), a.entity, b.entity, a, b))
        return 0

    def _survey(self, dt: float) -> cython.int:
        proxy: Proxy
        for proxy in self.roster.proxies:
            if not proxy.gone:
                self.roster.poll(proxy)
                if not proxy.still:
                    self.trails.judge(proxy, dt)
        return 0

    def _add_bumps(self) -> cython.int:
        a: Proxy
        b: Proxy
        for a, b in self.bumps:
            new: cython.bint = not (a is b or a.gone or b.gone) and self.links.find(a, b) is None
            if new and not a.pushes_with(b) and self.links.asked(a, b):
                self.meetings.append((1.0, a.entity, b.entity, a, b))
        return 0

    def _together(self, a: Proxy, b: Proxy) -> cython.bint:
        return self.trails.touching(a, b) or (len(self.bumps) > 0 and (a, b) in self.bumps)

    def _review(self) -> cython.int:
        """Ends the contacts that have come apart, and introduces the others to new listeners."""
        link: Link
        kept, parted, strangers = [], [], []
        for link in self.links.reported:
            if link.ended:
                continue
            if link.version != self.links.version:
                if not self.links.asked(link.a, link.b):
                    parted.append(link)
                    continue
                strangers.append(link)
            if link.a.moved_at == self.roster.reports or link.b.moved_at == self.roster.reports:
                if not self._together(link.a, link.b):
                    parted.append(link)
                    continue
                self.trails.place(link.a, link.b, 1.0)
                self._mark(link)
            kept.append(link)
        self.links.reported = kept
        self.links.close(parted)
        for link in sorted(strangers, key=BY_ENTITIES):
            if not link.ended:
                self.links.greet(link)
        return 0

    def _begin(self) -> cython.int:
        a: Proxy
        b: Proxy
        link: Link
        passed: list[Link] = []
        self.meetings.sort()
        for time, _, _, a, b in self.meetings:
            if self.links.both_alive(a, b) and self.links.find(a, b) is None:
                link = self.links.join(a, b)
                link.renew()
                self.trails.place(a, b, time)
                self._mark(link)
                self.links.greet(link)
                (self.links.reported if self._together(a, b) else passed).append(link)
        self.meetings = []
        return self.links.close(passed)

    def _mark(self, link: Link) -> cython.int:
        self.trails.gap.measure()
        self.manifold.build(self.trails.gap)
        link.mark(self.manifold, link.a.x, link.a.y)
        if self.bumps and (link.a, link.b) in self.bumps:
            link.normal_x, link.normal_y = self.bumps[link.a, link.b]
        return 0
