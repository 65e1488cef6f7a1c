"""The start of the physics stage: one pass over every proxy, to see what has changed and what will move."""

from typing import Any

import cython

from ecsgame.errors import InvalidValueError
from ecsgame.features.physics.airspace import Airspace
from ecsgame.features.physics.area import Area
from ecsgame.features.physics.bodies import Bodies
from ecsgame.features.physics.broad_phase import BroadPhase
from ecsgame.features.physics.islands import Islands
from ecsgame.features.physics.proxy import NO_NUMBER, Proxy
from ecsgame.features.physics.roster import Roster

if cython.compiled:
    from cython import cast
else:
    from typing import cast  # type: ignore[assignment]

    from ecsgame.features.physics.ahead import fetch_to_set_out, next_to_poll
    from ecsgame.features.physics.proxy import STILL

# Fliers for each other proxy. With fewer, passing over them is quicker than keeping a roll of the rest.
MOSTLY_FLYING = cython.declare(cython.Py_ssize_t, 32)


class Survey:
    """A large world is bound by memory, so all that a proxy usually needs is done in the one visit.

    `alarms` lists the disturbed proxies that sleep, or that a sleeper may be resting on.
    """

    def __init__(self, roster: Roster, bodies: Bodies, islands: Islands) -> None:
        self.roster = roster
        self.broad_phase: BroadPhase = roster.broad_phase
        self.airspace: Airspace = self.broad_phase.airspace
        self.bodies = bodies
        self.islands = islands
        self.area = Area()
        self.alarms: list[Any] = []
        self.sleeping = True
        self.clearing = False
        self.roll: list[Any] = []
        # What would wake a sleeper if it changed, besides its components.
        self.conditions: Any = None

    def run(self, sleeping: cython.bint) -> cython.int:
        i: cython.Py_ssize_t = 0
        groups: cython.longlong = self.broad_phase.version
        self.sleeping, self.alarms = sleeping, []
        conditions = (sleeping, self.bodies.gravity_x, self.bodies.gravity_y)
        if conditions != self.conditions:
            self.conditions = conditions
        self.airspace.land_if_edited()
        # Taking off is wasted on bodies that something lands in every tick.
        self.clearing, self.airspace.calm = self.airspace.calm, True
        self.broad_phase.expire(self.roster.now)
        self.bodies.open()
        proxies = self._call_roll(self.airspace.start(self.roster.now, self.roster.reports))
        try:
            i = next_to_poll(proxies, 0)
            while i < len(proxies):
                self._look_at(cast(Proxy, proxies[i]))
                i = next_to_poll(proxies, i + 1)
        except NO_NUMBER as error:
            raise proxies[i].fault(error) from None
        if self.broad_phase.version != groups:
            self._start_passed_over()
        return self._wake_alarmed()

    def glance(self) -> cython.int:
        """All that a world without bodies needs, when the contacts stage will poll it anyway."""
        i: cython.Py_ssize_t = 0
        try:
            # Backward, since the contacts stage left the last ones in the cache and will start at the first.
            for i in range(len(self.roster.proxies) - 1, -1, -1):
                fetch_to_set_out(self.roster.proxies, i)
                self._set_out(cast(Proxy, self.roster.proxies[i]))
        except NO_NUMBER as error:
            raise self.roster.proxies[i].fault(error) from None
        self.roster.now += 1
        return 0

    def _call_roll(self, landed: list[Any]) -> list[Any]:
        """The proxies in ascending id. Where nearly all are flying, it is just the others."""
        flying: cython.Py_ssize_t = self.airspace.flying()
        others: cython.Py_ssize_t = len(self.roster.by_entity) - flying
        if others * MOSTLY_FLYING > flying:
            self.roll = []
            return self.roster.proxies
        # Mostly they have just landed, did so in the last tick, or were on the last roll.
        found = {it.entity: it for it in landed + self.bodies.awake + self.roll if _is_grounded(it)}
        if len(found) == others:
            self.roll = [found[entity] for entity in sorted(found)]
        else:
            self.roll = [proxy for proxy in self.roster.proxies if _is_grounded(proxy)]
        return self.roll

    def _set_out(self, proxy: Proxy) -> cython.int:
        if proxy.untouched():
            return 0
        if proxy.skin:
            proxy.skin, proxy.moved_at = 0.0, self.roster.reports
        return 0 if proxy.gone else proxy.set_out(self.bodies.dt)

    def _look_at(self, proxy: Proxy) -> cython.int:
        proxy.cleared_at, proxy.listed = -1, False
        change: cython.int = proxy.poll()
        if change:
            self.roster.note(proxy, change)
        if proxy.body is None:
            self._start_obstacle(proxy)
        else:
            self._start_body(proxy)
        if proxy.still:
            return proxy.watch()
        self._set_out(proxy)
        if proxy.group is not None and proxy.group.pushes:
            self.area.ahead_of(proxy, self.bodies.dt)
            self.broad_phase.cover(proxy, self.area, self.roster.now)
        return 0

    def _start_body(self, proxy: Proxy) -> cython.int:
        if proxy.velocity is None or proxy.rotation is None:
            raise InvalidValueError(
                f"entity {proxy.entity} has a Body, so it needs its Velocity and its Rotation. "
                "Add them back, or remove the Body too."
            )
        if proxy.island is None:
            if proxy.motion is STILL and proxy.link is not None:
                # An obstacle that has been given a Body is in no island with what sleeps on it.
                self.alarms.append(proxy)
            self.roster.disturb(proxy)
            if self.clearing:
                proxy.clear_to_fly()
            self.bodies.start(proxy)
        elif proxy.disturbed_at == self.roster.now or not self.sleeping or self.bodies.prodded(proxy):
            self.roster.disturb(proxy)
            self.alarms.append(proxy)
        return 0

    def _start_obstacle(self, proxy: Proxy) -> cython.int:
        if proxy.motion is not STILL or proxy.has_speed():
            self.roster.disturb(proxy)
            if proxy.group.pushes or proxy.motion is not STILL:
                self.bodies.start_obstacle(proxy)
        near_sleepers: cython.bint = proxy.island is not None or (
            proxy.link is not None and len(self.islands.asleep) > 0
        )
        if near_sleepers and proxy.disturbed_at == self.roster.now:
            self.alarms.append(proxy)
        return 0

    def _wake_alarmed(self) -> cython.int:
        proxy: Proxy
        woken = []
        for proxy in self.alarms:
            woken += self.islands.wake_around(proxy)
        for proxy in woken:
            self.roster.disturb(proxy)
            self.bodies.start(proxy)
        return self.broad_phase.expire(self.roster.now) if woken else 0

    def _start_passed_over(self) -> cython.int:
        """A new group can be pushed by obstacles that had nothing to push when the pass reached them."""
        proxy: Proxy
        for proxy in self.roster.proxies:
            if proxy.body is None and not proxy.gone and proxy.group.pushes:
                self.bodies.start_obstacle(proxy)
        return self.broad_phase.expire(self.roster.now)


@cython.cfunc
@cython.inline
def _is_grounded(proxy: Proxy) -> cython.bint:
    return not (proxy.flying or proxy.gone)
