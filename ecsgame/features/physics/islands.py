"""Puts bodies that touch each other to sleep together, and wakes them together."""

import cython

from ecsgame.features.physics.bodies import Bodies
from ecsgame.features.physics.link import Link, links_of
from ecsgame.features.physics.links import Links
from ecsgame.features.physics.proxy import BY_ENTITY, Proxy
from ecsgame.features.physics.unions import Unions

if not cython.compiled:
    from ecsgame.features.physics.proxy import STILL

# Seconds that every body of an island must have rested.
TIME_TO_SLEEP = 0.5


class Island:
    def __init__(self) -> None:
        self.bodies: list[Proxy] = []
        self.links: list[Link] = []


class Islands:
    def __init__(self, bodies: Bodies, links: Links) -> None:
        self.bodies = bodies
        self.links = links
        self.asleep: dict[Island, None] = {}
        self.unions = Unions()

    def wake(self, proxy: Proxy) -> list[Proxy]:
        """Wakes the proxy's island, if it sleeps in one, and returns the bodies that woke."""
        sleeper: Proxy
        island: Island | None = proxy.island
        if island is None:
            return []
        del self.asleep[island]
        self.links.pushing.extend(island.links)
        woken = []
        for sleeper in island.bodies:
            sleeper.island, sleeper.watched_at = None, -1
            if sleeper.body is not None and not sleeper.gone:
                sleeper.body.asleep, sleeper.body.rest = False, 0.0
                woken.append(sleeper)
        return woken

    def wake_around(self, proxy: Proxy) -> list[Proxy]:
        """Also wakes whatever rests on the proxy."""
        link: Link
        other: Proxy
        woken = self.wake(proxy)
        if proxy.link is not None:
            sleepers = {}
            for link in links_of(proxy):
                other = link.b if link.a is proxy else link.a
                if link.pushes and other.island is not None:
                    sleepers[other.entity] = other
            for entity in sorted(sleepers):
                woken += self.wake(sleepers[entity])
        return woken

    def lay(self, island: Island) -> cython.int:
        proxy: Proxy
        self.asleep[island] = None
        for proxy in island.bodies:
            proxy.island = island
            self.bodies.lull(proxy)
        return 0

    def settle(self) -> cython.int:
        """Puts to sleep each island whose bodies have all rested long enough."""
        proxy: Proxy
        link: Link
        island: Island
        root: cython.int
        if self.bodies.longest_rest < TIME_TO_SLEEP:
            return 0
        self._unite()
        islands: dict[int, Island] = {}
        for proxy in self.bodies.awake:
            root = self.unions.root(proxy.motion.slot)
            if root:
                if root not in islands:
                    islands[root] = Island()
                island = islands[root]
                island.bodies.append(proxy)
                proxy.body.asleep = True
                proxy.velocity.x = proxy.velocity.y = proxy.rotation.spin = 0.0
        if islands:
            awake: list[Link] = []
            for link in self.links.pushing:
                root = self.unions.root(link.b.motion.slot if link.a.body is None else link.a.motion.slot)
                (islands[root].links if root else awake).append(link)
            self.links.pushing = awake
            # Balls that landed during the tick are awake out of order.
            for island in islands.values():
                island.bodies.sort(key=BY_ENTITY)
            for island in sorted(islands.values(), key=_first_entity):
                self.lay(island)
        return 0

    def _unite(self) -> cython.int:
        """Joins bodies that touch. Whatever must stay awake is joined to slot 0."""
        proxy: Proxy
        link: Link
        slot: cython.int
        self.unions.reset(len(self.bodies.awake) + 1)
        for slot in range(1, len(self.bodies.awake) + 1):
            proxy = self.bodies.awake[slot - 1]
            proxy.motion.slot = slot
            self.unions.join(slot, slot if proxy.body.rest >= TIME_TO_SLEEP else 0)
        for link in self.links.pushing:
            if link.a.motion is not STILL and link.b.motion is not STILL:
                self.unions.join(
                    0 if link.a.body is None else link.a.motion.slot,
                    0 if link.b.body is None else link.b.motion.slot,
                )
        return 0


def _first_entity(island: Island) -> int:
    return int(island.bodies[0].entity)
