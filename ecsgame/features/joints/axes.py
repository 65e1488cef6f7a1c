# cython: infer_types=True
"""The springs, motors and limits of a batch of joints. No loop has a branch, so each is vectorised."""

import cython

from ecsgame.features.joints.constraints import Axis

if not cython.compiled:
    from ecsgame.features.joints.constraints import FAR
    from ecsgame.features.physics.contact_batch import lanes

# A rigid constraint undoes this share of its error in each sub-step.
STIFFNESS = 0.2


class Axes:
    """An `Axis` of each joint, in lanes.

    Its `speed` is (x, y) . (velocity b - velocity a) + lever_b * spin b - lever_a * spin a, and `value` is
    how far it has gone. `load` is the mass that the spring is tuned for, or 0 for the axis's own. `lock` is
    FAR where the limits are equal, and else 0. What no lane has is skipped, which changes no result.
    """

    def __init__(self) -> None:
        self.clear()
        if not cython.compiled:
            self.x, self.y, self.lever_a, self.lever_b, self.value, self.mass, self.inverse_mass = lanes(7)
            self.speed, self.change, self.spring, self.motor, self.low, self.high = lanes(6)
            self.lower, self.upper, self.lock, self.motor_speed, self.strength = lanes(5)
            self.omega, self.damping, self.load, self.rest_low, self.rest_high = lanes(5)

    def clear(self) -> None:
        self.count = 0
        self.used = self.any_spring = self.any_motor = self.any_limit = False

    def add(self, axis: Axis) -> None:
        i = self.count
        self.count += 1
        self.spring[i], self.motor[i], self.low[i], self.high[i] = (
            axis.spring,
            axis.motor,
            axis.low,
            axis.high,
        )
        self.lower[i], self.upper[i] = axis.lower, axis.upper
        self.lock[i] = FAR if axis.lower == axis.upper else 0.0
        self.motor_speed[i], self.strength[i] = axis.speed, axis.strength
        self.omega[i], self.damping[i], self.load[i] = axis.omega, axis.damping, 0.0
        self.rest_low[i], self.rest_high[i] = axis.rest_low, axis.rest_high
        self.any_spring |= axis.omega > 0
        self.any_motor |= axis.strength > 0
        self.any_limit |= axis.limited
        self.used = self.any_spring or self.any_motor or self.any_limit

    def store(self, i: cython.Py_ssize_t, axis: Axis) -> None:
        axis.spring, axis.motor, axis.low, axis.high = (
            self.spring[i],
            self.motor[i],
            self.low[i],
            self.high[i],
        )

    def is_driven(self, i: cython.Py_ssize_t) -> bool:
        """Whether its motor has somewhere left to go."""
        if not (self.any_motor and self.strength[i] > 0 and self.motor_speed[i] != 0):
            return False
        ahead = self.upper[i] - self.value[i] if self.motor_speed[i] > 0 else self.value[i] - self.lower[i]
        return ahead > 1e-3

    def solve(self, step: float, use_bias: bool, softness: float) -> None:
        """Given `speed`, sets `change` to the impulse that must be added."""
        for i in range(self.count):
            self.change[i] = 0.0
        if self.any_spring and use_bias:
            self._solve_springs(step)
        if self.any_motor:
            self._solve_motors(step)
        if self.any_limit:
            self._solve_limits(1 / step, STIFFNESS if use_bias else 0.0, 1 - softness if use_bias else 1.0)

    def _solve_springs(self, step: float) -> None:
        for i in range(self.count):
            before, mass, low, high = self.spring[i], self.mass[i], self.rest_low[i], self.rest_high[i]
            stretch = self.value[i] - min(max(self.value[i], low), high)
            load = self.load[i] if self.load[i] > 0 else mass
            turn = self.omega[i] * step
            drag = load * drag_of(turn, self.damping[i], load * self.inverse_mass[i])
            excess = before + load * turn * self.omega[i] * stretch + drag * self.speed[i]
            after = before - excess / (1 + drag * self.inverse_mass[i])
            self.spring[i] = after = 0.0 if (low < high) & (after * stretch >= 0) else after
            self._push(i, after - before)

    def _solve_motors(self, step: float) -> None:
        rate = 1 / step
        for i in range(self.count):
            # It stops at a limit, which a strong motor would otherwise overpower.
            wanted = min(self.motor_speed[i], max(self.upper[i] - self.value[i], 0.0) * rate)
            wanted = max(wanted, min(self.lower[i] - self.value[i], 0.0) * rate)
            before, most = self.motor[i], self.strength[i] * step
            self.motor[i] = after = min(max(before + self.mass[i] * (wanted - self.speed[i]), -most), most)
            self._push(i, after - before)

    def _solve_limits(self, rate: float, stiffness: float, kept: float) -> None:
        """A limit only pushes, and lets the room that is left be used up within the sub-step.

        The lower one of a locked axis also pulls, and does the work of both.
        """
        for i in range(self.count):
            before, room, lock = self.low[i], self.value[i] - self.lower[i], self.lock[i]
            share, bias = (kept if room <= lock else 1.0), (stiffness if room <= lock else 1.0)
            after = max(share * (before - self.mass[i] * (self.speed[i] + bias * room * rate)), -lock)
            self.low[i] = after
            self._push(i, after - before)
            before, room = self.high[i], self.upper[i] - self.value[i] + lock
            share, bias = (kept if room <= 0 else 1.0), (stiffness if room <= 0 else 1.0)
            after = min(share * (before - self.mass[i] * (self.speed[i] - bias * room * rate)), 0.0)
            self.high[i] = after
            self._push(i, after - before)

    def _push(self, i: cython.Py_ssize_t, impulse: float) -> None:
        self.change[i] += impulse
        self.speed[i] += impulse * self.inverse_mass[i]


def drag_of(turn: float, damping: float, ratio: float) -> float:
    """The impulse against each unit of speed, for a unit of mass on a spring that swings `turn` a sub-step.

    A gentle spring is stepped explicitly, to keep its energy, and a stiff one implicitly, to be stable.
    `ratio` is how many times lighter the bodies are than the mass that it is tuned for.
    """
    return turn * (2 * damping + turn * min(4 * turn * turn * ratio, 1.0))
