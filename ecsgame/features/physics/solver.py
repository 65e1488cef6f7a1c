"""Holds resting and pressing bodies apart: soft constraints, warm started, over a few sub-steps."""

from array import array
from math import pi
from typing import Any

import cython

from ecsgame.features.physics.batch import Batch
from ecsgame.features.physics.link import Link
from ecsgame.features.physics.portions import Portions
from ecsgame.features.physics.slots import Slots

if not cython.compiled:
    from math import sqrt

    from ecsgame.features.physics.ahead import fetch_links
    from ecsgame.features.physics.batch import LANES

SUB_STEPS = 4
# Hertz, of the springs on a body with two links. At half this, a column of ten crates buckles. A body with
# more links, up to CROWDED, shares that stiffness among them, or a large pyramid would shiver.
STIFFEST = 60.0
CROWDED = 8
DAMPING_RATIO = 10.0
# Links of one colour share no body. This many are kept track of, a bit for each.
COLOURS = 62


class Solver:
    def __init__(self) -> None:
        self.slots = Slots()
        self.portions = Portions()
        self.colours: list[Any] = []
        self.spare: list[Batch] = []
        self.step = 0.0
        self.stiffness = array("d", [0.0]) * (CROWDED + 1)
        self.softness = array("d", [0.0]) * (CROWDED + 1)

    def solve(self, links: list[Any], dt: float) -> cython.int:
        """Afterwards each motion that took part has a slot, which holds its result."""
        i: cython.Py_ssize_t
        link: Link
        self._tune(dt)
        self.slots.reset(2 * len(links))
        self.portions.reset(len(links))
        for i, link in enumerate(links):
            fetch_links(links, i)
            if self._presses(link, dt):
                self.slots.enter(link.a.motion, self.step, link.moves_a)
                self.slots.enter(link.b.motion, self.step, link.moves_b)
                self.portions.add(link)
            else:
                link.push[0] = link.push[1] = link.grip = 0.0
        for portion in self.portions.divide(len(self.slots.motions)):
            self._solve_portion(portion)
        return 0

    def _solve_portion(self, links: list[Any]) -> cython.int:
        link: Link
        batch: Batch
        self.colours, self.slots.working = [], 0
        for link in links:
            self.slots.choose(link.a.motion.slot)
            self.slots.choose(link.b.motion.slot)
            self._place(link)
        batches = [batch for colour in self.colours for batch in colour]
        for batch in batches:
            batch.prepare(self.slots)
        for _ in range(SUB_STEPS):
            self._sub_step(batches)
        for batch in batches:
            batch.store()
        self.spare += batches
        return 0

    def _tune(self, dt: float) -> None:
        """Turns each spring into the share of an overlap undone each second, and how much a push gives."""
        crowd: cython.int
        self.step = dt / SUB_STEPS
        for crowd in range(CROWDED + 1):
            omega: float = 2 * pi * min(STIFFEST, 0.25 / self.step) * sqrt(2.0 / max(crowd, 2))
            damping = 2 * DAMPING_RATIO + self.step * omega
            self.stiffness[crowd] = omega / damping
            self.softness[crowd] = 1 / (self.step * omega * damping)

    def _presses(self, link: Link, dt: float) -> cython.bint:
        """A bouncy pair that ends the tick apart is left out: solving it would brake its next bounce."""
        if not link.solid():
            return False
        if link.restitution == 0 or link.push[0] + link.push[1] > 0:
            return True
        return link.separation_at(0, dt) <= 0 or (link.count == 2 and link.separation_at(1, dt) <= 0)

    def _place(self, link: Link) -> cython.int:
        batch: Batch | None = None
        colour: cython.int = self._colour(link)
        while len(self.colours) <= colour:
            self.colours.append([])
        batches: list[Batch] = self.colours[colour]
        if batches:
            batch = batches[len(batches) - 1]
        if batch is None or batch.count == LANES:
            batch = self.spare.pop() if self.spare else Batch()
            batches.append(batch)
        crowd: cython.int = min(
            max(self.slots.crowds[link.a.motion.slot], self.slots.crowds[link.b.motion.slot]), CROWDED
        )
        return batch.add(link, self.stiffness[crowd], self.softness[crowd])

    def _colour(self, link: Link) -> cython.int:
        """Takes the first colour that holds neither body. Obstacles may be in any number."""
        a: cython.int = 0 if link.a.body is None else link.a.motion.slot
        b: cython.int = 0 if link.b.body is None else link.b.motion.slot
        taken: cython.longlong = self.slots.colours[a] | self.slots.colours[b]
        colour: cython.int = 0
        bit: cython.longlong = 1
        while taken & bit and colour < COLOURS:
            colour, bit = colour + 1, bit << 1
        self.slots.colours[a] |= bit
        self.slots.colours[b] |= bit
        self.slots.colours[0] = 0
        if colour == COLOURS:
            # Past those, it takes the colour after the last that holds either.
            extra: cython.longlong = max(self.slots.extra_colours[a], self.slots.extra_colours[b])
            self.slots.extra_colours[a] = self.slots.extra_colours[b] = extra + 1
            self.slots.extra_colours[0] = 0
            colour += extra
        return colour

    def _sub_step(self, batches: list[Any]) -> cython.int:
        batch: Batch
        self.slots.accelerate()
        for batch in batches:
            batch.warm_start(self.slots)
        for batch in batches:
            batch.solve(self.slots, 1 / self.step)
        self.slots.advance(self.step)
        for batch in batches:
            batch.relax(self.slots, 1 / self.step)
        return 0
