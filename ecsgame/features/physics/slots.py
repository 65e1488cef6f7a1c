"""The motions that the solver works on, side by side in flat arrays."""

from array import array

import cython

from ecsgame.features.physics.motion import Motion

if not cython.compiled:
    from ecsgame.features.physics.proxy import STILL


class Slots:
    """Three numbers for each motion, along x, along y and turning. Slot 0 is everything that stands still.

    `gains` is the speed that one sub-step adds. `crowds` counts the links that push each body, and `colours`
    has a bit for each colour that holds it. `extra_colours` counts those past the bits, up to its last. Those
    being solved now are the first `working` of `chosen`.
    """

    def __init__(self) -> None:
        self.speeds = self.moves = self.gains = array("d", [0.0]) * 3
        self.colours = self.extra_colours = self.crowds = array("q", [0])
        self.chosen = self.waiting = array("i", [0])
        self.working = 0
        self.motions: list[Motion] = [STILL]

    def reset(self, most: cython.Py_ssize_t) -> cython.int:
        i: cython.int
        self.motions = [STILL]
        if len(self.colours) <= most:
            self.speeds, self.moves, self.gains = [array("d", [0.0]) * (6 * most) for _ in range(3)]
            self.colours, self.extra_colours, self.crowds = [array("q", [0]) * (2 * most) for _ in range(3)]
            self.chosen, self.waiting = array("i", [0]) * (2 * most), array("i", [0]) * (2 * most)
        for i in range(3):
            self.speeds[i] = self.moves[i] = 0.0
        return 0

    def enter(self, motion: Motion, step: float, pushed: cython.bint) -> cython.int:
        if motion.slot or motion is STILL:
            self.crowds[motion.slot] += pushed
            return 0
        motion.slot = len(self.motions)
        self.motions.append(motion)
        at: cython.Py_ssize_t = 3 * motion.slot
        self.speeds[at], self.speeds[at + 1] = motion.velocity_x, motion.velocity_y
        self.moves[at], self.moves[at + 1] = motion.shift_x, motion.shift_y
        self.gains[at], self.gains[at + 1] = motion.acceleration_x * step, motion.acceleration_y * step
        self.speeds[at + 2], self.moves[at + 2] = motion.spin, motion.turn
        self.colours[motion.slot] = self.extra_colours[motion.slot] = 0
        self.crowds[motion.slot], self.waiting[motion.slot] = pushed, 1
        return 0

    def choose(self, slot: cython.int) -> None:
        self.chosen[self.working] = slot
        self.working += self.waiting[slot]
        self.waiting[slot] = 0

    def accelerate(self) -> None:
        i: cython.Py_ssize_t
        at: cython.Py_ssize_t
        for i in range(self.working):
            for at in range(3 * self.chosen[i], 3 * self.chosen[i] + 3):
                self.speeds[at] += self.gains[at]

    def advance(self, step: float) -> None:
        i: cython.Py_ssize_t
        at: cython.Py_ssize_t
        for i in range(self.working):
            for at in range(3 * self.chosen[i], 3 * self.chosen[i] + 3):
                self.moves[at] += self.speeds[at] * step

    def leave(self, motion: Motion) -> None:
        """Gives a motion its final velocity, with its whole move in `shift` and `turn`."""
        at: cython.Py_ssize_t = 3 * motion.slot
        motion.velocity_x, motion.velocity_y = self.speeds[at], self.speeds[at + 1]
        motion.shift_x, motion.shift_y = self.moves[at], self.moves[at + 1]
        motion.spin, motion.turn = self.speeds[at + 2], self.moves[at + 2]
