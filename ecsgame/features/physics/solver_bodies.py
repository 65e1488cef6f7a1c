# cython: infer_types=True
"""The bodies that the solver works on, side by side in flat arrays."""

from array import array

import cython

from ecsgame.features.physics.indices import Indices
from ecsgame.features.physics.tables import Tables

if not cython.compiled:
    from ecsgame.core.columns import grown
    from ecsgame.features.physics.rows import BodyRow

# Constraints of one colour share no body. This many are kept track of, a bit for each.
COLOURS = 62


class SolverBodies:
    """Body `i` has three numbers from `3 * i` in each array: along x, along y, and turning.

    Body 0 is everything that stands still. `moves` is how far each has gone in this tick, `gains` the speed
    that one sub-step adds, and `inverse_masses` has the inverse inertia third.
    """

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.rows = Indices()
        self.velocities = array("d", [0.0]) * 12
        self.moves = array("d", [0.0]) * 12
        self.gains = array("d", [0.0]) * 12
        self.inverse_masses = array("d", [0.0]) * 12
        # By body: how many contacts push it, a bit for each of its colours, and its last colour past those.
        self.loads = array("i", [0]) * 4
        self.colours = array("q", [0]) * 4
        self.overflows = array("i", [0]) * 4
        self.step = 0.0

    def clear(self, step: float) -> None:
        self.step, self.rows.count = step, 1
        self.loads[0] = 0
        for i in range(3):
            self.velocities[i] = self.moves[i] = 0.0

    def add(self, body: BodyRow) -> cython.int:
        """The body's place, which it is given if it has none yet."""
        if body.solver_index or not (body.awake or body.moving):
            return body.solver_index
        body.solver_index = index = self.rows.count
        self.rows.append(body.index)
        if index == len(self.loads):
            self._grow(2 * index)
        at = 3 * index
        self.velocities[at], self.velocities[at + 1] = body.velocity_x, body.velocity_y
        self.moves[at], self.moves[at + 1] = body.shift_x, body.shift_y
        self.velocities[at + 2], self.moves[at + 2] = body.spin, body.turn
        self.gains[at], self.gains[at + 1] = body.acceleration_x * self.step, body.acceleration_y * self.step
        self.inverse_masses[at] = self.inverse_masses[at + 1] = body.inverse_mass
        self.inverse_masses[at + 2] = body.inverse_inertia
        self.loads[index] = 0
        return index

    def clear_colours(self) -> None:
        for index in range(self.rows.count):
            self.colours[index] = self.overflows[index] = 0

    def take_colour(self, first: BodyRow, second: BodyRow) -> cython.int:
        """Takes the first colour that holds neither body. Kinematic bodies may be in any number."""
        a = first.solver_index if first.dynamic else 0
        b = second.solver_index if second.dynamic else 0
        taken = self.colours[a] | self.colours[b]
        colour: cython.int = 0
        bit: cython.longlong = 1
        while taken & bit and colour < COLOURS:
            colour, bit = colour + 1, bit << 1
        self.colours[a] |= bit
        self.colours[b] |= bit
        self.colours[0] = 0
        if colour == COLOURS:
            # Past those, it takes the colour after the last that holds either.
            extra = max(self.overflows[a], self.overflows[b])
            self.overflows[a] = self.overflows[b] = extra + 1
            self.overflows[0] = 0
            colour += extra
        return colour

    def apply_impulse(self, index: cython.int, x: float, y: float, twist: float) -> None:
        """For joints. `twist` is the moment about the centre of mass."""
        self.velocities[3 * index] += x * self.inverse_masses[3 * index]
        self.velocities[3 * index + 1] += y * self.inverse_masses[3 * index + 1]
        self.velocities[3 * index + 2] += twist * self.inverse_masses[3 * index + 2]

    def integrate_velocities(self) -> None:
        count: cython.Py_ssize_t = 3 * self.rows.count
        for at in range(count):
            self.velocities[at] += self.gains[at]

    def integrate_positions(self) -> None:
        count: cython.Py_ssize_t = 3 * self.rows.count
        step = self.step
        for at in range(count):
            self.moves[at] += self.velocities[at] * step

    def store(self, body: BodyRow) -> None:
        """Gives a body its final velocity, with its whole move in `shift` and `turn`."""
        at = 3 * body.solver_index
        body.velocity_x, body.velocity_y = self.velocities[at], self.velocities[at + 1]
        body.shift_x, body.shift_y = self.moves[at], self.moves[at + 1]
        body.spin, body.turn = self.velocities[at + 2], self.moves[at + 2]

    def _grow(self, size: cython.int) -> None:
        self.velocities, self.moves = grown("d", self.velocities, 3 * size), grown("d", self.moves, 3 * size)
        self.gains = grown("d", self.gains, 3 * size)
        self.inverse_masses = grown("d", self.inverse_masses, 3 * size)
        self.loads, self.overflows = grown("i", self.loads, size), grown("i", self.overflows, size)
        self.colours = grown("q", self.colours, size)
