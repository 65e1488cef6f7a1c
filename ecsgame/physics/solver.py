"""Holds resting and pressing bodies apart: soft constraints, warm started, over a few sub-steps."""

from math import pi
from typing import Any

import cython

from ecsgame.physics.batch import Batch
from ecsgame.physics.link import Link
from ecsgame.physics.slots import Slots

if not cython.compiled:
    from ecsgame.physics.batch import LANES

SUB_STEPS = 4
# Hertz, of the spring between two bodies. Against an obstacle it is doubled.
STIFFEST = 30.0
DAMPING_RATIO = 10.0
# Links of one colour share no body. A body with more links than this has the rest solved one at a time.
COLOURS = 62


class Solver:
    def __init__(self) -> None:
        self.slots = Slots()
        self.colours: list[Any] = []
        self.spare: list[Batch] = []
        self.step = 0.0
        self.stiffness = [0.0, 0.0]
        self.softness = [0.0, 0.0]

    def solve(self, links: list[Any], dt: float) -> cython.int:
        """Afterwards each motion that took part has a slot, which holds its result."""
        link: Link
        batch: Batch
        self._tune(dt)
        self.slots.reset(2 * len(links))
        self.colours = []
        for link in links:
            if self._presses(link, dt):
                self._place(link)
            else:
                link.push[0] = link.push[1] = link.grip = 0.0
        batches = [batch for colour in self.colours for batch in colour]
        for batch in batches:
            batch.measure(self.slots)
        for _ in range(SUB_STEPS):
            self._sub_step(batches)
        for batch in batches:
            batch.store()
        self.spare += batches
        return 0

    def _tune(self, dt: float) -> None:
        """Turns the springs into the share of an overlap undone each second, and the share of push let go."""
        firm: cython.int
        self.step = dt / SUB_STEPS
        for firm in range(2):
            omega: float = 2 * pi * min(STIFFEST, 0.125 / self.step) * (1 + firm)
            damping = 2 * DAMPING_RATIO + self.step * omega
            self.stiffness[firm] = omega / damping
            self.softness[firm] = 1 / (1 + self.step * omega * damping)

    def _presses(self, link: Link, dt: float) -> cython.bint:
        """A bouncy pair that ends the tick apart is left out: solving it would brake its next bounce."""
        if not link.solid():
            return False
        if link.restitution == 0 or link.push[0] + link.push[1] > 0:
            return True
        return link.separation_at(0, dt) <= 0 or (link.count == 2 and link.separation_at(1, dt) <= 0)

    def _place(self, link: Link) -> cython.int:
        batch: Batch | None = None
        self.slots.enter(link.a.motion, self.step)
        self.slots.enter(link.b.motion, self.step)
        colour: cython.int = self._colour(link)
        while len(self.colours) <= colour:
            self.colours.append([])
        batches: list[Batch] = self.colours[colour]
        if batches:
            batch = batches[len(batches) - 1]
        if batch is None or batch.count == LANES or colour == COLOURS:
            batch = self.spare.pop() if self.spare else Batch()
            batches.append(batch)
        firm: cython.int = not (link.moves_a and link.moves_b)
        return batch.add(link, self.stiffness[firm], self.softness[firm])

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
