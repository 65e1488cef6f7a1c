"""The contacts stage: pairs that are reported but do not push, tested after everything has moved."""

from typing import Any

import cython

from ecsgame.features.physics.agenda import Agenda
from ecsgame.features.physics.area import Area
from ecsgame.features.physics.broad_phase import Visitor
from ecsgame.features.physics.link import Link
from ecsgame.features.physics.links import BY_ENTITIES, Links
from ecsgame.features.physics.proxy import NO_NUMBER, Proxy
from ecsgame.features.physics.roster import Roster
from ecsgame.features.physics.trails import Trails
from ecsgame.geometry.manifold import Manifold

if cython.compiled:
    from cython import cast
else:
    from typing import cast  # type: ignore[assignment]

    from ecsgame.core.prefetch import prefetch_item
    from ecsgame.features.physics.ahead import next_to_poll
    from ecsgame.geometry.gap import MISS


class Reports(Visitor):
    def __init__(self, roster: Roster, links: Links) -> None:
        self.roster = roster
        self.links = links
        self.trails = Trails()
        self.manifold = Manifold()
        self.area = Area()
        self.agenda = Agenda()
        #: The pairs of proxies that a mover has brought together in this tick, and the normal of each.
        self.bumps: dict[Any, Any] = {}

    def step(self, dt: float) -> None:
        groups: cython.longlong = self.roster.broad_phase.version
        self._survey(dt)
        if self.roster.broad_phase.version != groups and self.roster.broad_phase.airspace.flying():
            self._survey(dt)  # a new group may be reported with them
        self.agenda.clear()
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
        if not (touching or a.fast or b.fast):
            return 0
        link: Link | None = self.links.find(a, b)
        if link is not None:
            if touching and not link.pushes:
                link.seen_at = self.roster.reports
                self._mark(link, 1.0)
            return 0
        if (a.group.mixed or b.group.mixed) and (a.pushes_with(b) or not self.links.asked(a, b)):
            return 0
        time = self.trails.first_touch(a, b)
        if touching or time != MISS:
            self.agenda.add(a, b, min(time, 1.0))
        return 0

    def _survey(self, dt: float) -> cython.int:
        i: cython.Py_ssize_t = 0
        self.roster.broad_phase.airspace.land_changed()
        self.roster.broad_phase.expire(self.roster.now)
        try:
            i = next_to_poll(self.roster.proxies, 0)
            while i < len(self.roster.proxies):
                self._look_at(cast(Proxy, self.roster.proxies[i]), dt)
                i = next_to_poll(self.roster.proxies, i + 1)
        except NO_NUMBER as error:
            raise self.roster.proxies[i].fault(error) from None
        return 0

    def _look_at(self, proxy: Proxy, dt: float) -> cython.int:
        self.roster.note(proxy, proxy.poll())
        if proxy.still:
            # A body has more to check, which the physics stage does.
            return proxy.watch() if proxy.body is None else 0
        if proxy.group is not None:
            self.trails.judge(proxy, dt)
            self.area.behind(proxy)
            self.roster.broad_phase.cover(proxy, self.area, self.roster.now)
        return 0

    def _add_bumps(self) -> cython.int:
        a: Proxy
        b: Proxy
        for a, b in self.bumps:
            new: cython.bint = not (a is b or a.gone or b.gone) and self.links.find(a, b) is None
            if new and not a.pushes_with(b) and self.links.asked(a, b):
                self.agenda.add(a, b, 1.0)
        return 0

    def _together(self, a: Proxy, b: Proxy) -> cython.bint:
        return self.trails.touching(a, b) or (len(self.bumps) > 0 and (a, b) in self.bumps)

    def _review(self) -> cython.int:
        """Ends the contacts that have come apart, and introduces the others to new listeners."""
        i: cython.Py_ssize_t
        link: Link
        kept, parted, strangers = [], [], []
        for i, link in enumerate(self.links.reported):
            prefetch_item(self.links.reported, i + 32, 192)
            if link.ended:
                parted.append(link)
                continue
            if link.version != self.links.version and not self.links.asked(link.a, link.b):
                parted.append(link)
                continue
            if (
                link.seen_at != self.roster.reports
                and max(link.a.moved_at, link.b.moved_at) == self.roster.reports
            ):
                if not self._together(link.a, link.b):
                    parted.append(link)
                    continue
                self._mark(link, 1.0)
            if link.version != self.links.version:
                strangers.append(link)
            kept.append(link)
        self.links.reported = kept
        self.links.discard(parted)
        for link in sorted(strangers, key=BY_ENTITIES):
            self.links.greet(link)
        return 0

    def _begin(self) -> cython.int:
        a: Proxy
        b: Proxy
        link: Link
        passed: list[Link] = []
        while self.agenda.advance():
            a, b = self.agenda.a, self.agenda.b
            if self.links.both_alive(a, b) and self.links.find(a, b) is None and self.links.have_room(a, b):
                link = self.links.join(a, b)
                link.renew()
                self._mark(link, self.agenda.time)
                self.links.greet(link)
                (self.links.reported if self._together(a, b) else passed).append(link)
        self.agenda.clear()
        return self.links.discard(passed)

    def _mark(self, link: Link, time: float) -> cython.int:
        if time == 1 and link.a.round and link.b.round:
            self.manifold.join_circles(link.b.x - link.a.x, link.b.y - link.a.y, link.a.right, link.b.right)
        else:
            self.trails.place(link.a, link.b, time)
            self.trails.gap.measure()
            self.manifold.build(self.trails.gap)
        link.mark(self.manifold, link.a.x, link.a.y)
        if self.bumps and (link.a, link.b) in self.bumps:
            link.normal_x, link.normal_y = self.bumps[link.a, link.b]
        return 0
