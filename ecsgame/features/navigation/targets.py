"""Picks a target for each seeker, from a k-d tree whose nodes are split only once they are in demand."""

from array import array
from typing import Any, get_args

import cython

from ecsgame.core.store import Store
from ecsgame.errors import require_choice
from ecsgame.features.health.components import Health
from ecsgame.features.navigation.components import Preference

if not cython.compiled:
    from math import inf as INFINITY

    from ecsgame.core.columns import POSITION, Columns

LEAF_SIZE = cython.declare(cython.int, 8)
# Splitting a node costs about this many scans of it, so a lone turret never pays for a tree.
SCANS_BEFORE_SPLIT = cython.declare(cython.int, 4)
DEEPEST = cython.declare(cython.int, 64)


class Node:
    """A run of targets, with their bounds and their least rank and id."""

    def __init__(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t, depth: cython.Py_ssize_t) -> None:
        self.start, self.end, self.depth, self.scans = start, end, depth, 0
        self.left = self.top = self.rank = INFINITY
        self.right = self.bottom = -INFINITY
        self.oldest = 0
        self.low: Any = None
        self.high: Any = None

    def square_to(self, x: float, y: float) -> float:
        across: float = max(0.0, self.left - x, x - self.right)
        down: float = max(0.0, self.top - y, y - self.bottom)
        return across * across + down * down


class Targets:
    """The best has the least rank. Of equals it is the nearest, and of those the oldest."""

    def __init__(self, most: cython.Py_ssize_t) -> None:
        self.xs = array("d", [0.0]) * (most + 1)
        self.ys = array("d", [0.0]) * (most + 1)
        self.ranks = array("d", [0.0]) * (most + 1)
        self.entities = array("q", [0]) * (most + 1)
        self.count = 0
        self.root: Any = None

    def add(self, entity: cython.longlong, x: float, y: float, rank: float) -> cython.void:
        # Only NaN and infinity fail this.
        if (x - x) + (y - y) == 0.0:
            self.entities[self.count], self.ranks[self.count] = entity, rank
            self.xs[self.count], self.ys[self.count] = x, y
            self.count += 1

    def find(self, seeker: cython.longlong, x: float, y: float, reach: Any) -> bool:
        """Sets `entity`, and the way to it in `across` and `down`, which are 0 if none is within `reach`."""
        self.seeker, self.from_x, self.from_y = seeker, x, y
        self.reach = INFINITY
        if reach is not None:
            self.reach = reach
            self.reach *= self.reach
        self.found, self.entity, self.across, self.down = False, 0, 0.0, 0.0
        self.rank = self.square = INFINITY
        if self.root is None:
            self.root = self._node(0, self.count, 0)
        self._search(self.root)
        return self.found

    def _search(self, node: Node) -> cython.int:
        i: cython.Py_ssize_t
        if not self._is_better(node.rank, node.square_to(self.from_x, self.from_y), node.oldest):
            return 0
        if node.end - node.start > LEAF_SIZE and node.scans <= SCANS_BEFORE_SPLIT and node.depth < DEEPEST:
            node.scans += 1
            if node.scans > SCANS_BEFORE_SPLIT:
                self._split(node)
        if node.low is None:
            for i in range(node.start, node.end):
                across: float = self.xs[i] - self.from_x
                down: float = self.ys[i] - self.from_y
                square: float = across * across + down * down
                if (
                    self._is_better(self.ranks[i], square, self.entities[i])
                    and self.entities[i] != self.seeker
                ):
                    self.found, self.entity, self.across, self.down = True, self.entities[i], across, down
                    self.rank, self.square = self.ranks[i], square
            return 0
        first: Node = node.low
        second: Node = node.high
        if second.rank < first.rank or (
            second.rank == first.rank
            and second.square_to(self.from_x, self.from_y) < first.square_to(self.from_x, self.from_y)
        ):
            first, second = second, first
        self._search(first)
        return self._search(second)

    def _is_better(self, rank: float, square: float, entity: cython.longlong) -> bool:
        if not (square <= self.reach and square < INFINITY):
            return False
        if rank != self.rank:
            return rank < self.rank
        return square < self.square or (square == self.square and entity < self.entity)

    def _node(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t, depth: cython.Py_ssize_t) -> Node:
        i: cython.Py_ssize_t
        node: Node = Node(start, end, depth)
        node.oldest = self.entities[start]
        for i in range(start, end):
            node.left, node.right = min(node.left, self.xs[i]), max(node.right, self.xs[i])
            node.top, node.bottom = min(node.top, self.ys[i]), max(node.bottom, self.ys[i])
            node.rank, node.oldest = min(node.rank, self.ranks[i]), min(node.oldest, self.entities[i])
        return node

    def _split(self, node: Node) -> cython.int:
        """Across the middle of its longer side. A heap on one spot is halved as it lies."""
        i: cython.Py_ssize_t
        wide: cython.bint = node.right - node.left > node.bottom - node.top
        middle: float = (node.left + node.right) / 2.0 if wide else (node.top + node.bottom) / 2.0
        cut: cython.Py_ssize_t = node.start
        for i in range(node.start, node.end):
            if (self.xs[i] if wide else self.ys[i]) < middle:
                self.xs[i], self.xs[cut] = self.xs[cut], self.xs[i]
                self.ys[i], self.ys[cut] = self.ys[cut], self.ys[i]
                self.ranks[i], self.ranks[cut] = self.ranks[cut], self.ranks[i]
                self.entities[i], self.entities[cut] = self.entities[cut], self.entities[i]
                cut += 1
        if cut in (node.start, node.end):
            cut = (node.start + node.end) // 2
        node.low = self._node(node.start, cut, node.depth + 1)
        node.high = self._node(cut, node.end, node.depth + 1)
        if node.high.oldest < node.low.oldest:
            node.low, node.high = node.high, node.low
        return 0


class TargetCache:
    """Gathers each tag's entities once for all that seek them. It is good until any of them moves."""

    def __init__(self, world: Any) -> None:
        self.world = world
        self.gathered: dict[Any, Any] = {}
        self.tag = self.prefer = self.latest = None

    def of(self, tag: Any, prefer: Any, on_hud: bool) -> Any:
        if tag is None:
            return self._pointer(on_hud)
        if tag is not self.tag or prefer is not self.prefer:
            self.latest = self.gathered.get((tag, prefer)) or self._tagged(tag, prefer)
            self.gathered[tag, prefer], self.tag, self.prefer = self.latest, tag, prefer
        return self.latest

    def _pointer(self, on_hud: bool) -> Any:
        if on_hud not in self.gathered:
            targets: Targets = Targets(1)
            pointer = self.world.input.pointer if on_hud else self.world.pointer
            if pointer:
                x, y = pointer
                targets.add(0, x, y, 0.0)
            self.gathered[on_hud] = targets
        return self.gathered[on_hud]

    def _tagged(self, tag: Any, prefer: Any) -> Any:
        require_choice("prefer", prefer, get_args(Preference))
        store: Store = self.world._store
        columns: Columns = store.columns
        tagged = store.by_tag.get(tag, ())
        targets: Targets = Targets(len(tagged))
        by_age: cython.bint = prefer in ("oldest", "newest")
        by_health: cython.bint = prefer in ("weakest", "strongest")
        sign: float = -1.0 if prefer in ("newest", "strongest") else 1.0
        # Going through every slot in order is quicker than looking up most of them one by one.
        is_common: cython.bint = 2 * len(tagged) > columns.size
        listed: list[Any] = [] if is_common else [store.slot_of(it) for it in tagged]
        i: cython.Py_ssize_t
        for i in range(columns.size if is_common else len(listed)):
            slot: cython.Py_ssize_t = i if is_common else listed[i]
            if slot < 0 or not columns.has[slot] & POSITION:
                continue
            entity: Any = columns.entity[slot]
            if is_common and entity not in tagged:
                continue
            rank: float = sign * columns.entity[slot] if by_age else 0.0
            if by_health:
                health = store.entities[entity].get(Health)
                rank = INFINITY if health is None else sign * health.points
            targets.add(columns.entity[slot], columns.x[slot], columns.y[slot], rank)
        return targets


def tagged_within(world: Any, tag: Any, x: float, y: float, radius: float) -> list[Any]:
    """Nearest first, and of equals the oldest."""
    i: cython.Py_ssize_t
    cache: TargetCache = TargetCache(world)
    targets: Targets = cache._tagged(tag, "nearest")
    found: list[Any] = []
    for i in range(targets.count):
        across, down = targets.xs[i] - x, targets.ys[i] - y
        if across * across + down * down <= radius * radius:
            found.append((across * across + down * down, targets.entities[i]))
    return [entity for _, entity in sorted(found)]
