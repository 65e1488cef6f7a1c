"""The physics stage: everything that happens to bodies in one tick, in order."""

from typing import Any

import cython

from ecsgame.errors import InvalidValueError
from ecsgame.physics.backstop import Backstop
from ecsgame.physics.bodies import Bodies
from ecsgame.physics.broad_phase import BroadPhase
from ecsgame.physics.impacts import Impacts
from ecsgame.physics.islands import Islands
from ecsgame.physics.link import Link
from ecsgame.physics.links import BY_ENTITIES, Links
from ecsgame.physics.narrow_phase import NarrowPhase
from ecsgame.physics.proxy import Proxy
from ecsgame.physics.roster import Roster
from ecsgame.physics.solver import Solver

if not cython.compiled:
    from ecsgame.physics.proxy import STILL


class Dynamics:
    def __init__(self, roster: Roster, bodies: Bodies, links: Links, islands: Islands) -> None:
        self.roster = roster
        self.broad_phase: BroadPhase = roster.broad_phase
        self.bodies = bodies
        self.links = links
        self.islands = islands
        self.narrow_phase = NarrowPhase()
        self.impacts = Impacts(self.broad_phase, bodies, links, islands)
        self.solver = Solver()
        self.backstop = Backstop(self.broad_phase, links)

    def step(self, sleeping: bool) -> None:
        self._start(self._survey(sleeping))
        self._refit_links()
        self.impacts.run(self.roster.now)
        solved = self.links.pushing
        self.solver.solve(solved, self.bodies.dt)
        self._finish()
        if sleeping:
            self.islands.settle()
        self.roster.now += 1
        self.broad_phase.expire()
        if self.links.heard:
            self._tell_impulses(solved)

    def _survey(self, sleeping: cython.bint) -> list[Proxy]:
        """Polls every proxy, and lists those that may push or be pushed in a new way."""
        proxy: Proxy
        version: cython.longlong = -1
        lively: list[Proxy] = []
        # A new group can give work to proxies that were passed over before it appeared.
        while version != self.broad_phase.version:
            version, lively = self.broad_phase.version, []
            for proxy in self.roster.proxies:
                try:
                    if not proxy.gone and self._lively(proxy, sleeping):
                        lively.append(proxy)
                except TypeError as error:
                    raise proxy.fault(error) from None
        return lively

    def _lively(self, proxy: Proxy, sleeping: cython.bint) -> cython.bint:
        self.roster.poll(proxy)
        if proxy.body is not None:
            if proxy.velocity is None or proxy.rotation is None:
                raise InvalidValueError(
                    f"entity {proxy.entity} has a Body, so it needs its Velocity and its Rotation. "
                    "Add them back, or remove the Body too."
                )
            if proxy.island is None or not sleeping or self.bodies.prodded(proxy):
                self.roster.disturb(proxy)
        elif proxy.has_speed() or proxy.motion is not STILL:
            self.roster.disturb(proxy)
        if proxy.still:
            return False
        proxy.set_out(self.bodies.dt)
        if proxy.skin:
            proxy.skin, proxy.moved_at = 0.0, self.roster.reports
        if proxy.disturbed_at != self.roster.now:
            return False
        if proxy.body is not None or proxy.motion is not STILL or proxy.island is not None:
            return True
        return proxy.group is not None and (
            proxy.group.pushes or (proxy.links is not None and len(self.islands.asleep) > 0)
        )

    def _start(self, lively: list[Any]) -> cython.int:
        proxy: Proxy
        sleeper: Proxy
        woken = []
        if self.islands.asleep:
            for proxy in lively:
                if proxy.island is not None or (proxy.body is None and proxy.links is not None):
                    woken += self.islands.wake_around(proxy)
        for sleeper in woken:
            if sleeper.disturbed_at != self.roster.now:
                self.roster.disturb(sleeper)
                lively.append(sleeper)
        self.bodies.awake = []
        self.bodies.longest_rest = 0.0
        for proxy in lively:
            try:
                if proxy.body is None:
                    self.bodies.start_obstacle(proxy)
                else:
                    self.bodies.start(proxy)
            except TypeError as error:
                raise proxy.fault(error) from None
        return 0

    def _refit_links(self) -> cython.int:
        """Ends the contacts that have come apart, and gives the others this tick's points."""
        link: Link
        kept, parted = [], []
        for link in self.links.pushing:
            if link.ended:
                continue
            link.renew()
            if not (link.moves_a or link.moves_b):
                link.pushes = False
                link.a.moved_at = self.roster.reports
                self.links.reported.append(link)
            elif self.narrow_phase.near(link.a, link.b, 0.0):
                self.narrow_phase.fit(link, 0.0, self.bodies.dt)
                kept.append(link)
            else:
                parted.append(link)
        self.links.pushing = kept
        return self.links.close(parted)

    def _finish(self) -> cython.int:
        proxy: Proxy
        for proxy in self.bodies.awake:
            if proxy.motion.slot:
                self.solver.slots.leave(proxy.motion)
            else:
                proxy.motion.coast(self.bodies.dt)
            if proxy.links is not None:
                self.backstop.check(proxy, self.bodies.dt)
            self.bodies.finish(proxy)
        for proxy in self.impacts.woken:
            self.roster.disturb(proxy)
        return 0

    def _tell_impulses(self, links: list[Any]) -> cython.int:
        link: Link
        heard = []
        for link in links:
            if link.audience:
                heard.append(link)
        for link in sorted(heard, key=BY_ENTITIES):
            self.links.after_solving(link)
        return 0
