"""A flow field: the way from everywhere to the nearest of some targets, shared by all who chase them."""

from array import array
from typing import Any

import cython

from ecsgame.features.navigation.lattice import Lattice
from ecsgame.features.navigation.obstacles import Disc
from ecsgame.features.navigation.search import Search
from ecsgame.features.navigation.targets import Targets

if not cython.compiled:
    from math import fabs, sqrt
    from math import inf as INFINITY

    from ecsgame.features.navigation.obstacles import TIGHT_END, TIGHT_START
    from ecsgame.features.navigation.routes import farthest_in_sight

# Nodes. Looking this far along the way takes the stair steps out of it.
LOOKAHEAD = cython.declare(cython.int, 10)
# Pixels. A walker this near to a node is at it.
SLACK = cython.declare(cython.double, 1e-5)


class Flow:
    """For walkers of one size. It is a cache: what it says follows from the world as it is now.

    Each method leaves its answer in `across` and `down`. `arriving` says that they lead to a target itself.
    """

    def __init__(self, paths: Any, disc: Disc) -> None:
        self.paths, self.disc = paths, disc
        self.search: Any = None
        self.targets: Any = None
        self.seeds: Any = None
        self.goals: list[Any] = []
        self.version, self.searches, self.even = 0, 0, True
        self._set(0.0, 0.0, False)

    def begin_tick(self, even: bool) -> None:
        self.even, self.targets = even, None

    def lead(self, targets: Targets, x: float, y: float, among_them: bool) -> cython.int:
        """Which way to go, once `targets` has found the nearest as the crow flies. Zero if there is none."""
        goal_x, goal_y = x + targets.across, y + targets.down
        self.disc.ignored = targets.entity
        if not targets.found:
            self._set(0.0, 0.0, False)
            return 0
        in_sight: cython.bint = self.disc.passes(x, y, goal_x, goal_y, TIGHT_START)
        if in_sight and self.even:
            self._set(targets.across, targets.down, True)
        elif among_them:
            # The shared field would lead it to itself.
            goal = targets.entity or (goal_x, goal_y)
            route = self.paths.find((x, y), goal, self.disc.radius, self.disc.mask) or [(x, y)]
            self._set(route[0][0] - x, route[0][1] - y, len(route) == 1)
        else:
            if targets is not self.targets:
                self._spread(targets)
            self._follow(x, y)
            if in_sight and not self.arriving and self._is_as_cheap(x, y, goal_x, goal_y):
                self._set(targets.across, targets.down, True)
        return 0

    def slide(self, x: float, y: float, across: float, down: float, target: cython.longlong) -> bool:
        """Whether a step runs into an obstacle. If so, what is left of it slides along the obstacle."""
        _: cython.int
        disc = self.disc
        disc.ignored = target
        if disc.passes(x, y, x + across, y + down, TIGHT_START):
            return False
        disc.x, disc.y = x + across, y + down
        # Twice, for a corner.
        for _ in range(2):
            disc.push_out(disc.x, disc.y, disc.radius)
        step_x, step_y = disc.x - x, disc.y - y
        length: float = sqrt(step_x * step_x + step_y * step_y)
        share: float = min(1.0, sqrt(across * across + down * down) / length) if length else 0.0
        # A step round a corner dips a little inside it. One that goes through a wall dips further.
        radius: float = disc.radius
        disc.radius = 0.9 * radius
        if not disc.passes(x, y, x + step_x * share, y + step_y * share, TIGHT_START):
            share = 0.0
        disc.radius = radius
        self._set(step_x * share, step_y * share, False)
        return True

    def _spread(self, targets: Targets) -> cython.int:
        """Starts the search again, unless the targets are still by the same nodes and nothing has changed."""
        i: cython.Py_ssize_t
        cell: cython.Py_ssize_t
        x: float
        y: float
        if self.search is None:
            self.search = Search(self.paths.lattice(self.disc.radius, self.disc.mask))
            self.aims = array("i", [0]) * self.search.lattice.size
            self.aimed = array("q", [0]) * self.search.lattice.size
        search: Search = self.search
        lattice: Lattice = search.lattice
        self.goals = sorted(
            [(targets.entities[i], targets.xs[i], targets.ys[i]) for i in range(targets.count)]
        )
        confined: cython.bint = True
        seeds: list[Any] = []
        ignored: cython.longlong = self.disc.ignored
        for entity, x, y in self.goals:
            on_ground: cython.bint = lattice.ground.cost_at(x, y) > 0.0
            confined, self.disc.ignored = confined and on_ground, entity
            links = lattice.links(self.disc, x, y, False, on_ground, self.paths.reach_of(entity))
            seeds.append((lattice.cell_at(x, y), on_ground, links))
        self.targets, self.disc.ignored = targets, ignored
        if seeds == self.seeds and self.version == lattice.version:
            return 0
        self.seeds, self.version = seeds, lattice.version
        search.begin(confined, 0.0, 0)
        self.searches += 1
        for i in range(len(seeds)):
            home: cython.Py_ssize_t = seeds[i][0]
            lattice.has_node(home)
            for cell in seeds[i][2]:
                cost: float = lattice.line_cost(
                    lattice.xs[cell], lattice.ys[cell], lattice.xs[home], lattice.ys[home]
                )
                search.offer(cell, cost, -1 - i)
        return 0

    def _follow(self, x: float, y: float) -> cython.int:
        """From the node of its own cell, or where the ground is tight or dear, the best of those around."""
        cell: cython.Py_ssize_t
        search: Search = self.search
        lattice: Lattice = search.lattice
        on_ground: cython.bint = search.confined and lattice.ground.cost_at(x, y) > 0.0
        best: cython.Py_ssize_t = lattice.cell_at(x, y)
        usable: cython.bint = lattice.is_plain(best) and not (on_ground and lattice.is_off_ground(best))
        if usable and search.reaches(best):
            # By a tight place, one that has already passed the next node would be sent back to it.
            cell = search.onward[best]
            if (cell < 0 or (lattice.is_plain(cell) and not lattice.has_bends(cell))) and self._go_on(
                best, x, y
            ):
                return 0
        least: float = INFINITY
        for cell in lattice.links(self.disc, x, y, True, on_ground, 0.0):
            if search.reaches(cell):
                cost: float = lattice.line_cost(x, y, lattice.xs[cell], lattice.ys[cell]) + search.costs[cell]
                if cost < least:
                    best, least = cell, cost
        if not (least < INFINITY and (self._go_on(best, x, y) or self._head_for(best, x, y))):
            self._set(0.0, 0.0, False)
        return 0

    def _go_on(self, cell: cython.Py_ssize_t, x: float, y: float) -> bool:
        """Heads for somewhere further along the way than the cell, if it can from where it is."""
        goal_x: float
        goal_y: float
        search: Search = self.search
        lattice: Lattice = search.lattice
        # Two nodes may be at one place, on the edge between their cells.
        while search.onward[cell] >= 0 and self._is_at(search.onward[cell], x, y):
            cell = search.onward[cell]
        if search.onward[cell] < 0:
            self.disc.ignored, goal_x, goal_y = self.goals[-1 - search.onward[cell]]
            self._set(goal_x - x, goal_y - y, True)
            return self.disc.passes(x, y, goal_x, goal_y, TIGHT_START | TIGHT_END)
        if self.aimed[cell] != self.searches:
            self.aims[cell], self.aimed[cell] = farthest_in_sight(search, cell, LOOKAHEAD), self.searches
        onward, aim = search.onward[cell], self.aims[cell]
        if not self.even:
            # From beside the node, the same aim may lead over dearer ground.
            cost: float = lattice.line_cost(x, y, lattice.xs[aim], lattice.ys[aim]) + search.costs[aim]
            if cost > lattice.line_cost(x, y, lattice.xs[onward], lattice.ys[onward]) + search.costs[onward]:
                aim = onward
        if self._head_for(aim, x, y) or self._head_for(onward, x, y):
            return True
        if not lattice.bends(cell, onward):
            return False
        self._set(lattice.x - x, lattice.y - y, False)
        return self.disc.passes(x, y, lattice.x, lattice.y, TIGHT_START)

    def _is_at(self, cell: cython.Py_ssize_t, x: float, y: float) -> bool:
        lattice: Lattice = cython.cast(Search, self.search).lattice
        return fabs(lattice.xs[cell] - x) + fabs(lattice.ys[cell] - y) < SLACK

    def _head_for(self, cell: cython.Py_ssize_t, x: float, y: float) -> bool:
        lattice: Lattice = cython.cast(Search, self.search).lattice
        self._set(lattice.xs[cell] - x, lattice.ys[cell] - y, False)
        return self.disc.passes(x, y, lattice.xs[cell], lattice.ys[cell], TIGHT_START)

    def _is_as_cheap(self, x: float, y: float, goal_x: float, goal_y: float) -> bool:
        """Whether the straight line costs no more than the way of the field."""
        search: Search = self.search
        lattice: Lattice = search.lattice
        cell: cython.Py_ssize_t = lattice.cell_at(x, y)
        if not (lattice.has_node(cell) and search.reaches(cell)):
            return True
        cost: float = search.costs[cell]
        return lattice.line_cost(x, y, goal_x, goal_y) <= cost

    def _set(self, across: float, down: float, arriving: bool) -> cython.void:
        self.across, self.down, self.arriving = across, down, arriving
