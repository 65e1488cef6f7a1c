"""Goes through a tick in order of time, beginning contacts and bouncing bodies as they meet."""

import cython

from ecsgame.errors import EcsGameError
from ecsgame.features.physics.agenda import Agenda
from ecsgame.features.physics.area import Area
from ecsgame.features.physics.bodies import Bodies
from ecsgame.features.physics.broad_phase import BroadPhase, Visitor
from ecsgame.features.physics.islands import Islands
from ecsgame.features.physics.link import Link
from ecsgame.features.physics.links import BY_ENTITIES, Links
from ecsgame.features.physics.narrow_phase import NarrowPhase
from ecsgame.features.physics.proxy import Proxy
from ecsgame.features.physics.rebounds import Rebounds
from ecsgame.features.physics.strike import Strike

# For one pair in one tick. After that it is the solver's, which stops them without a bounce.
MOST_STRIKES = 32
# In one tick. Each blow books its bodies' neighbours again, so a heap's grow as the cube of its size.
MOST_MEETINGS = 1_000_000


class Impacts(Visitor):
    """Whatever is left approaching after this is pressing or resting, and is the solver's to hold apart."""

    def __init__(
        self, broad_phase: BroadPhase, bodies: Bodies, links: Links, islands: Islands, rebounds: Rebounds
    ) -> None:
        self.broad_phase = broad_phase
        self.bodies = bodies
        self.links = links
        self.islands = islands
        self.rebounds = rebounds
        self.narrow_phase = NarrowPhase()
        self.strike = Strike(bodies)
        self.agenda = Agenda()
        self.area = Area()
        self.woken: list[Proxy] = []
        self.now = 0
        self.time = 0.0

    def run(self, now: cython.longlong) -> cython.int:
        link: Link | None
        self.now, self.time, self.woken = now, 0.0, []
        self.agenda.clear()
        self.broad_phase.find_pushing(self, self.bodies.dt, now)
        heard = []
        for link in self.links.pushing:
            if self.links.needs_announcing(link):
                heard.append(link)
        for link in sorted(heard, key=BY_ENTITIES):
            self._announce(link)
        for link in self.links.pushing:
            self._foresee(link)
        while self.agenda.advance():
            if len(self.agenda.parties) > 2 * MOST_MEETINGS:
                self.links.failure = self.links.failure or _crush(self.agenda.a)
                break
            self.time = self.agenda.time
            if self._rebound(self.agenda.a, self.agenda.b):
                continue
            link = self.links.find(self.agenda.a, self.agenda.b)
            if link is None or not link.pushes:
                self._begin(self.agenda.a, self.agenda.b, link)
            else:
                self._strike(link)
        return self.agenda.clear()

    def visit(self, a: Proxy, b: Proxy) -> cython.int:
        if a.flying:
            self.broad_phase.airspace.land(a)
        if b.flying:
            self.broad_phase.airspace.land(b)
        if a.motion.leaving == b.id and b.motion.leaving == a.id:
            return 0
        if (a.lively_at != self.now and b.lively_at != self.now) or not a.pushes_with(b):
            return 0
        link: Link | None = None if a.link is None else self.links.find(a, b)
        if link is None or not link.pushes:
            if a.id > b.id:
                a, b = b, a
            time = self.narrow_phase.meeting(a, b, self.time, self.bodies.dt)
            if time <= self.bodies.dt:
                self.agenda.add(a, b, time)
        return 0

    def _foresee(self, link: Link) -> cython.int:
        """Books the next impact of a pair that is already in contact."""
        point: cython.int
        if link.strikes >= MOST_STRIKES or not link.solid():
            return 0
        slowest = self.strike.threshold(link)
        if link.restitution == 0 and link.moves_a and link.moves_b:
            # The solver stops these, where blows would ripple through a heap, unless they would sink deep.
            slowest = max(slowest, (link.a.thickness + link.b.thickness) / (2 * self.bodies.dt))
        for point in range(link.count):
            closing = link.closing(point)
            if closing > slowest:
                time = self.time + max(link.separation_at(point, self.time), 0.0) / closing
                if time <= self.bodies.dt:
                    self.agenda.add(link.a, link.b, time)
        return 0

    def _rebound(self, a: Proxy, b: Proxy) -> cython.bint:
        if not (
            self.rebounds.suit(a, b) and self.links.unheard(a, b) and self.rebounds.apply(a, b, self.time)
        ):
            return False
        self.area.ahead_of_both(a, b, self.bodies.dt)
        if a.group is b.group:
            self.broad_phase.find_pushers(a, b, self.area, self)
        else:
            self.broad_phase.find_pushers(a, a, self.area, self)
            self.broad_phase.find_pushers(b, b, self.area, self)
        return True

    def _begin(self, a: Proxy, b: Proxy, link: Link | None) -> cython.int:
        if not self.links.both_alive(a, b) or (link is None and not self.links.have_room(a, b)):
            return 0
        self._wake(a)
        self._wake(b)
        if not self.narrow_phase.near(a, b, self.time):
            # The meeting was foreseen without the spin, which has turned them clear for now.
            time = self.narrow_phase.meeting(a, b, self.time, self.bodies.dt)
            return self.agenda.add(a, b, time) if self.time < time <= self.bodies.dt else 0
        if link is None:
            link = self.links.join(a, b)
        else:
            self.links.reported.remove(link)
        link.pushes = True
        link.renew()
        self.links.pushing.append(link)
        self.narrow_phase.fit(link, self.time, self.bodies.dt)
        link.ignored = link.ignored or self.narrow_phase.passes_one_way(link)
        self._announce(link)
        if not self._strike(link):
            self._foresee(link)
        return 0

    def _announce(self, link: Link) -> cython.int:
        """Runs `begin` and `pre_solve`, and follows what they do to the two velocities."""
        if not self.links.heard:
            link.audience, link.version = (), self.links.version
            return 0
        if link.a.motion.deflections:
            self.bodies.show(link.a)
        if link.b.motion.deflections:
            self.bodies.show(link.b)
        self.links.before_solving(link)
        if self.bodies.adopt(link.a, self.time):
            self._look_again(link.a)
        if self.bodies.adopt(link.b, self.time):
            self._look_again(link.b)
        return 0

    def _wake(self, proxy: Proxy) -> cython.int:
        sleeper: Proxy
        link: Link
        if proxy.island is None:
            return 0
        links = proxy.island.links
        for sleeper in self.islands.wake(proxy):
            # It changes shelves after the solve, since the grids are still being searched.
            self.woken.append(sleeper)
            sleeper.lively_at = self.now
            self.bodies.start(sleeper)
        for link in links:
            link.renew()
            self.narrow_phase.near(link.a, link.b, 0.0)
            self.narrow_phase.fit(link, 0.0, self.bodies.dt)
        for link in sorted(links, key=BY_ENTITIES):
            self._announce(link)
        return 0

    def _strike(self, link: Link) -> cython.bint:
        if not (link.solid() and self.strike.apply(link, self.time)):
            return False
        if link.moves_a:
            self._look_again(link.a)
        if link.moves_b:
            self._look_again(link.b)
        return True

    def _look_again(self, proxy: Proxy) -> cython.int:
        """Books what a body will meet on its new course."""
        link: Link | None = proxy.link
        while link is not None:
            self._foresee(link)
            link = link.older(proxy)
        self.area.ahead_of(proxy, self.bodies.dt)
        return self.broad_phase.find_pushers(proxy, proxy, self.area, self)


def _crush(proxy: Proxy) -> EcsGameError:
    return EcsGameError(
        f"the bodies around entity {proxy.entity} are past the limit of {MOST_MEETINGS:,} possible "
        "impacts in a tick. Spread them out, or look for something that spawns without end."
    )
