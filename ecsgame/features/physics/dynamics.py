"""The physics stage: everything that happens to bodies in one tick, in order."""

from typing import Any

import cython

from ecsgame.features.physics.backstop import Backstop
from ecsgame.features.physics.bodies import Bodies
from ecsgame.features.physics.broad_phase import BroadPhase
from ecsgame.features.physics.impacts import Impacts
from ecsgame.features.physics.islands import Islands
from ecsgame.features.physics.link import Link
from ecsgame.features.physics.links import BY_ENTITIES, Links
from ecsgame.features.physics.narrow_phase import NarrowPhase
from ecsgame.features.physics.proxy import Proxy
from ecsgame.features.physics.rebounds import Rebounds
from ecsgame.features.physics.roster import Roster
from ecsgame.features.physics.solver import Solver
from ecsgame.features.physics.survey import Survey

if not cython.compiled:
    from ecsgame.features.physics.ahead import fetch_links, fetch_to_finish


class Dynamics:
    def __init__(
        self, roster: Roster, bodies: Bodies, links: Links, islands: Islands, rebounds: Rebounds
    ) -> None:
        self.roster = roster
        self.broad_phase: BroadPhase = roster.broad_phase
        self.bodies = bodies
        self.links = links
        self.islands = islands
        self.survey = Survey(roster, bodies, islands)
        self.narrow_phase = NarrowPhase()
        self.impacts = Impacts(self.broad_phase, bodies, links, islands, rebounds)
        self.solver = Solver()
        self.backstop = Backstop(self.broad_phase, links)

    def step(self, sleeping: bool) -> None:
        try:
            self.survey.run(sleeping)
            self._refit_links()
            self.impacts.run(self.roster.now)
            solved = self.links.worth_solving()
            self.solver.solve(solved, self.bodies.dt)
        except BaseException:
            self.broad_phase.airspace.land_all()
            raise
        finally:
            self.broad_phase.airspace.finish(self.links.calls > 0)
        self._finish()
        if sleeping:
            self.islands.settle()
        self.roster.now += 1
        self.broad_phase.expire(self.roster.now)
        if self.links.heard:
            self._tell_impulses(solved)

    def _refit_links(self) -> cython.int:
        """Ends the contacts that have come apart, and gives the others this tick's points."""
        i: cython.Py_ssize_t
        link: Link
        kept, parted = [], []
        for i, link in enumerate(self.links.pushing):
            fetch_links(self.links.pushing, i)
            if link.ended:
                parted.append(link)
                continue
            link.renew()
            if not (link.moves_a or link.moves_b):
                link.pushes, link.version = False, -1  # perhaps nobody asks for it to be reported
                link.a.moved_at = self.roster.reports
                self.links.reported.append(link)
            elif self.narrow_phase.near(link.a, link.b, 0.0):
                self.narrow_phase.fit(link, 0.0, self.bodies.dt)
                kept.append(link)
            else:
                parted.append(link)
        self.links.pushing = kept
        return self.links.discard(parted)

    def _finish(self) -> cython.int:
        """Leaves awake only the bodies that have not taken off."""
        i: cython.Py_ssize_t
        proxy: Proxy
        self.bodies.close()
        self.bodies.open()
        for i, proxy in enumerate(self.bodies.awake):
            fetch_to_finish(self.bodies.awake, i)
            if proxy.motion.slot:
                self.solver.slots.leave(proxy.motion)
            else:
                proxy.motion.coast(self.bodies.dt)
            if proxy.link is not None:
                self.backstop.check(proxy, self.bodies.dt)
            self.bodies.finish(proxy)
            if proxy.may_fly():
                self.broad_phase.airspace.take_off(proxy)
            else:
                proxy.cleared_at = -1
                self.bodies.enlist(proxy)
        self.bodies.close()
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
