"""Keeps a proxy for each entity with a Collider or a Body, in step with the world."""

from bisect import insort
from functools import partial
from itertools import filterfalse
from operator import attrgetter
from typing import Any

import cython

from ecsgame.core.motion import Acceleration, Position, Rotation, Velocity
from ecsgame.core.tables import Table
from ecsgame.core.tags import Tags
from ecsgame.features.characters.components import Character
from ecsgame.features.hierarchy.components import Parent
from ecsgame.features.physics.broad_phase import BroadPhase
from ecsgame.features.physics.components import Body, Collider
from ecsgame.features.physics.family import descends
from ecsgame.features.physics.link import links_of
from ecsgame.features.physics.proxy import ABSENT, BY_ENTITY, NO_NUMBER, Proxy

if not cython.compiled:
    from ecsgame.features.physics.ahead import next_to_poll
    from ecsgame.features.physics.proxy import REFILTERED, STILL

GONE = attrgetter("gone")


class Roster:
    """`proxies` is in ascending id, with a few that are gone.

    `now` numbers the coming physics stage, and `reports` the coming contacts stage.
    A change is only noted here, never acted on, so it makes no difference when it is first seen. Proxies
    that left while they had contacts wait in `departed`.
    """

    def __init__(self, world: Any, broad_phase: BroadPhase) -> None:
        optional = (Body, Velocity, Rotation, Acceleration, Tags, Character, Parent)
        self.world = world
        self.colliding: Table = world.table((Position, Collider), optional=optional)
        self.loose: Table = world.table((Position, Body), optional=optional, without=(Collider,))
        self.broad_phase = broad_phase
        self.proxies: list[Proxy] = []
        self.by_entity: dict[int, Proxy] = {}
        self.departed: list[Proxy] = []
        self.now = self.reports = 0
        self.colliding.settle()
        self.loose.settle()
        self.journal: list[int] = self.colliding.ids + self.loose.ids
        self.colliding.journal = self.loose.journal = self.journal

    def outdated(self) -> cython.bint:
        return len(self.journal) > 0

    def follow_tables(self) -> cython.int:
        """Catches up with entities and components that have come and gone."""
        if not self.journal:
            return 0
        self.colliding.settle()
        self.loose.settle()
        for entity in sorted(set(self.journal)):
            if not (self._follow(entity, self.colliding) or self._follow(entity, self.loose)):
                self.drop(entity)
        self.journal.clear()
        if len(self.proxies) > len(self.by_entity) + len(self.by_entity) // 8:
            self.proxies = list(filterfalse(GONE, self.proxies))
        return 0

    def poll_all(self) -> cython.int:
        self.broad_phase.airspace.land_changed()
        self.follow_tables()
        i: cython.Py_ssize_t = next_to_poll(self.proxies, 0)
        while i < len(self.proxies):
            self.poll(self.proxies[i])
            i = next_to_poll(self.proxies, i + 1)
        return 0

    def poll(self, proxy: Proxy) -> cython.int:
        try:
            return self.note(proxy, proxy.poll())
        except NO_NUMBER as error:
            raise proxy.fault(error) from None

    def note(self, proxy: Proxy, change: cython.int) -> cython.int:
        """Follows up what a proxy's poll found."""
        if change == REFILTERED:
            self._refilter(proxy)
        return self.disturb(proxy) if change else 0

    def disturb(self, proxy: Proxy) -> cython.int:
        """Has both stages look at the proxy again."""
        proxy.disturbed_at = proxy.lively_at = self.now
        proxy.moved_at = self.reports
        if proxy.still:
            self.broad_phase.stir(proxy)
        return 0

    def retrace(self, proxy: Proxy, x: float, y: float, bends: list[Any], length: float, skin: float) -> None:
        """Replaces the straight way that the contacts stage would assume the proxy came."""
        self.broad_phase.airspace.land(proxy)
        self.broad_phase.stir(proxy)
        proxy.start_x, proxy.start_y, proxy.path = x, y, bends or None
        proxy.stride, proxy.skin = length * length, skin
        proxy.lively_at, proxy.moved_at = max(proxy.lively_at, self.now - 1), self.reports

    def regroup(self) -> None:
        """Enrols every proxy afresh, after the broad phase has forgotten its groups."""
        proxy: Proxy
        for proxy in self.proxies:
            if proxy.group is not None:
                proxy.group, proxy.moved_at = ABSENT, self.reports
                proxy.lively_at = max(proxy.lively_at, self.now - 1)
                self.broad_phase.enrol(proxy)

    def drop(self, entity: Any) -> cython.int:
        proxy: Proxy | None = self.by_entity.pop(entity, None)
        if proxy is not None:
            proxy.gone = True
            self.broad_phase.withdraw(proxy)
            if proxy.link is not None or proxy.island is not None:
                self.departed.append(proxy)
        return 0

    def _refilter(self, proxy: Proxy) -> cython.int:
        self.broad_phase.enrol(proxy)
        for link in links_of(proxy):
            link.version = -1
        return 0

    def _follow(self, entity: Any, table: Table) -> cython.bint:
        """Gives the entity a proxy if the table holds it, and says whether it does."""
        row: cython.Py_ssize_t = table.row_of(entity)
        if row < 0 or table.columns[0][row] is None:
            return False
        collides: cython.bint = table is self.colliding
        proxy: Proxy | None = self.by_entity.get(entity)
        if proxy is None or (proxy.collider is not None) != collides:
            self.drop(entity)
            proxy = self.by_entity[entity] = Proxy(entity, table.columns[0][row])
            if self.proxies and self.proxies[len(self.proxies) - 1].entity > entity:
                insort(self.proxies, proxy, key=BY_ENTITY)
            else:
                self.proxies.append(proxy)
        self._bind(proxy, table.columns, row, collides)
        return True

    def _bind(
        self, proxy: Proxy, columns: list[Any], row: cython.Py_ssize_t, collides: cython.bint
    ) -> cython.int:
        """Points the proxy at the components in a row. The next poll reads them."""
        body, tags = columns[2][row], columns[6][row]
        self.broad_phase.airspace.land(proxy)
        proxy.position, proxy.watched_at, proxy.cleared_at = columns[0][row], -1, -1
        if collides:
            proxy.collider = columns[1][row]
        proxy.velocity, proxy.rotation = columns[3][row], columns[4][row]
        proxy.descends_from = None if columns[8][row] is None else partial(descends, self.world, proxy.entity)
        proxy.walks = body is None and columns[7][row] is not None
        if proxy.walks:
            # A character may be stopped, so bodies cannot count on its Velocity. It shoves them itself.
            proxy.velocity = ABSENT
        proxy.acceleration = columns[5][row]
        if body is not proxy.body or tags is not proxy.tags:
            if body is None:
                proxy.motion = STILL
            proxy.body, proxy.tags = body, tags
            proxy.friction = -1.0  # no Collider has this, so the poll regroups it
            self.disturb(proxy)
        return 0
