"""Finds the pairs that might touch, and looks only between groups that have business with each other."""

from typing import Any

import cython

from ecsgame.features.physics.airspace import Airspace
from ecsgame.features.physics.area import Area
from ecsgame.features.physics.flights import Flights
from ecsgame.features.physics.grid import Grid
from ecsgame.features.physics.group import Group
from ecsgame.features.physics.pairs import Pairs
from ecsgame.features.physics.proxy import ABSENT, Proxy
from ecsgame.features.physics.shelves import Shelves

if cython.compiled:
    from cython import cast
else:
    from typing import cast  # type: ignore[assignment]

    from ecsgame.core.prefetch import prefetch_entry, prefetch_item
    from ecsgame.features.physics.ahead import fetch_party
    from ecsgame.features.physics.neighbours import pair_up

# Pairs of groups are gone through on every tick, so further combinations of masks share a mixed group.
MOST_GROUPS = 48


class Visitor:
    """Is shown each pair whose rectangles overlap, once, in no particular order."""

    def visit(self, a: Proxy, b: Proxy) -> cython.int:
        raise NotImplementedError


class BroadPhase:
    """`pushing` and `reporting` list pairs of Shelves; `partners` lists, by group, those it pushes with."""

    def __init__(self, airspace: Airspace) -> None:
        self.airspace = airspace
        self.groups: dict[Any, Group] = {}
        self.shelves: list[Shelves] = []
        self.pushing: list[tuple[Shelves, Shelves]] = []
        self.reporting: list[tuple[Shelves, Shelves]] = []
        self.partners: list[list[Shelves]] = []
        self.tag_pairs: frozenset[tuple[str, str]] = frozenset()
        self.watched: frozenset[str] = frozenset()
        self.version = 0
        self.area = Area()
        self.pairs = Pairs()

    def watch(self, tag_pairs: frozenset[Any]) -> cython.bint:
        """Sets the pairs of tags to report. If they are new, every proxy must be enrolled again."""
        if tag_pairs == self.tag_pairs:
            return False
        self.airspace.clear()
        self.tag_pairs = tag_pairs
        self.watched = frozenset([tag for pair in tag_pairs for tag in pair])
        self.groups, self.shelves, self.pushing, self.reporting, self.partners = {}, [], [], [], []
        return True

    def enrol(self, proxy: Proxy) -> cython.int:
        """Puts the proxy in the group for its masks and tags."""
        shelves: Shelves
        self.withdraw(proxy)
        tags = self.watched.intersection(() if proxy.tags is None else proxy.tags.names)
        masks = (proxy.category, proxy.collision, proxy.contact, proxy.body is not None, bool(proxy.sensor))
        proxy.group = self.groups.get((tags, masks)) or self._new_group(tags, masks)
        shelves = self.shelves[proxy.group.number]
        return shelves.add(proxy)

    def withdraw(self, proxy: Proxy) -> cython.int:
        shelves: Shelves
        if proxy.group is not None:
            shelves = self.shelves[proxy.group.number]
            shelves.remove(proxy)
            proxy.group = ABSENT
        return 0

    def stir(self, proxy: Proxy) -> cython.int:
        """Takes a proxy off the still shelf."""
        shelves: Shelves
        if proxy.still and proxy.group is not None:
            shelves = self.shelves[proxy.group.number]
            shelves.remove(proxy)
            shelves.add(proxy)
        return 0

    def expire(self, now: cython.longlong) -> cython.int:
        """Empties the moving grids. They are filled again by `cover`, or else when they are next searched."""
        shelves: Shelves
        for shelves in self.shelves:
            shelves.expire(now)
        return 0

    def cover(self, proxy: Proxy, area: Area, now: cython.longlong) -> None:
        """Gives a restless proxy its rectangle during a pass that has it in the cache anyway."""
        cast(Shelves, self.shelves[proxy.group.number]).cover(proxy, area, now)

    def has_reports(self) -> bool:
        """Whether there is any pair for the contacts stage to look at."""
        first: Shelves
        second: Shelves
        for first, second in self.reporting:  # noqa: SIM110
            if first.size() and second.size():
                return True
        return False

    def find_pushing(self, visitor: Visitor, dt: float, now: cython.longlong) -> cython.int:
        first: Shelves
        second: Shelves
        for first, second in self.pushing:
            first.fill(dt, False, now)
            second.fill(dt, False, now)
            self._pair_up(first, second, visitor)
        return 0

    def find_reported(self, visitor: Visitor, now: cython.longlong) -> cython.int:
        first: Shelves
        second: Shelves
        for first, second in self.reporting:
            if first.size() and second.size():
                first.fill(0.0, True, now)
                second.fill(0.0, True, now)
                self._pair_up(first, second, visitor)
        return 0

    def find_pushers(self, proxy: Proxy, twin: Proxy, area: Area, visitor: Visitor) -> cython.int:
        """Pairs a proxy with what `find_pushing` left in an area.

        Its `twin` shares the search. That is a ball of its own group, or else the proxy itself.
        """
        shelves: Shelves
        if proxy.group is not None:
            for shelves in cast(list, self.partners[proxy.group.number]):
                if shelves.moving.count:
                    found: cython.int = shelves.moving.search(area)
                    if proxy.round and shelves.flights.count and shelves.flights.under_way:
                        found = shelves.flights.sift_found(found, proxy, twin, proxy.group is shelves.group)
                    self._meet(proxy, twin, shelves.moving, found, visitor)
                if shelves.still.count:
                    self._meet(proxy, twin, shelves.still, shelves.still.search(area), visitor)
        return 0

    def within(self, area: Area, mask: cython.longlong, tag: Any, now: cython.longlong) -> list[Any]:
        """The proxies near an area that have a category in `mask`, and the tag unless that is None."""
        shelves: Shelves
        grid: Grid
        proxy: Proxy
        i: cython.int
        near = []
        watched: cython.bint = tag in self.watched
        for shelves in self.shelves:
            if (mask >= 0 and not shelves.group.category & mask) or (
                watched and tag not in shelves.group.tags
            ):
                continue
            shelves.fill(0.0, False, now)
            for grid in (shelves.moving, shelves.still):
                for i in range(grid.search(area)):
                    proxy = grid.proxies[grid.found[i]]
                    if proxy is None or (mask >= 0 and not proxy.category & mask):
                        continue
                    if tag is None or (proxy.tags is not None and tag in proxy.tags.names):
                        self.airspace.land(proxy)
                        near.append(proxy)
        return near

    def _new_group(self, tags: frozenset[str], masks: Any) -> Group:
        other: Shelves
        if len(self.groups) >= MOST_GROUPS:
            masks = None
            if (tags, masks) in self.groups:
                return self.groups[tags, masks]
        group: Group = Group(len(self.shelves), tags, masks)
        shelves: Shelves = Shelves(group, self.airspace)
        self.groups[tags, masks] = group
        self.shelves.append(shelves)
        self.partners.append([])
        self.version += 1
        for other in self.shelves:
            if group.may_push(other.group):
                group.pushes = other.group.pushes = True
                # A grid that has been paired with itself is binned, which makes its other searches cheap.
                self.pushing.insert(0 if other is shelves else len(self.pushing), (other, shelves))
                self.partners[group.number].append(other)
                if other is not shelves:
                    self.partners[other.group.number].append(shelves)
            if group.may_report(other.group, self.tag_pairs):
                group.reports = other.group.reports = True
                self.reporting.append((other, shelves))
        return group

    def _pair_up(self, first: Shelves, second: Shelves, visitor: Visitor) -> cython.int:
        if first is second:
            self._among(first.moving, first.flights, visitor)
        else:
            self._across(first.moving, second.moving, visitor)
            self._across(first.still, second.moving, visitor)
        return self._across(first.moving, second.still, visitor)

    def _among(self, grid: Grid, flights: Flights, visitor: Visitor) -> cython.int:
        self.pairs.count = 0
        pair_up(grid, self.pairs, self.area)
        self.pairs.refuse_too_many()
        if flights.count:
            flights.sift(self.pairs)
        return self._show(grid, grid, visitor)

    def _across(self, first: Grid, second: Grid, visitor: Visitor) -> cython.int:
        slot: cython.int
        i: cython.int
        few: Grid = first if first.count <= second.count else second
        many: Grid = second if first.count <= second.count else first
        self.pairs.count = 0
        many.expect(few.count)
        for slot in range(few.count):
            few.get(slot, self.area)
            for i in range(many.search(self.area)):
                self.pairs.add(slot, many.found[i])
        self.pairs.refuse_too_many()
        return self._show(few, many, visitor)

    def _show(self, first: Grid, second: Grid, visitor: Visitor) -> cython.int:
        i: cython.Py_ssize_t
        for i in range(self.pairs.count):
            if cython.compiled and i + 36 < self.pairs.count:
                self._look_ahead(first, 2 * i)
                self._look_ahead(second, 2 * i + 1)
            a: Proxy = first.proxies[self.pairs.slots[2 * i]]
            b: Proxy = second.proxies[self.pairs.slots[2 * i + 1]]
            if a is not None and b is not None:
                visitor.visit(a, b)
        return 0

    def _look_ahead(self, grid: Grid, at: cython.Py_ssize_t) -> None:
        """Has memory bring one side's proxy for a pair 24 on, and what it leads to for one 12 on."""
        prefetch_entry(grid.proxies, self.pairs.slots[at + 72])
        prefetch_item(grid.proxies, self.pairs.slots[at + 48], 384)
        proxy: Proxy = grid.proxies[self.pairs.slots[at + 24]]
        if proxy is not None:
            fetch_party(proxy)

    def _meet(self, proxy: Proxy, twin: Proxy, grid: Grid, found: cython.int, visitor: Visitor) -> cython.int:
        i: cython.int
        for i in range(found):
            prefetch_item(grid.proxies, grid.found[i], 384)
        for i in range(found):
            other: Proxy = grid.proxies[grid.found[i]]
            if other is not None and other is not proxy and other is not twin:
                visitor.visit(proxy, other)
                if twin is not proxy:
                    visitor.visit(twin, other)
        return 0
