"""The constraints that tie only how two bodies turn. Angles are in radians."""

from math import copysign
from typing import Any

from ecsgame.features.joints.constraints import SAVED, Constraint

# The share of its error that it undoes in each sub-step, and of its impulse that it forgets.
STIFFNESS = 0.2
SOFTNESS = 0.08


class Gear(Constraint):
    """Holds at 0 the `lead`: how far the second body has turned, less `ratio` times the first.

    That is added up tick by tick, so the ratio may change without a jerk.
    """

    def __init__(self, key: Any, component: Any, joints: Any, broken: list[Any]) -> None:
        super().__init__(key, component, joints, broken)
        self.ratio = 1.0
        self.twist = self.lead = 0.0

    def save(self) -> list[float]:
        return [self.twist, self.lead] + [0.0] * (SAVED - 2)

    def load(self, numbers: Any) -> None:
        self.twist, self.lead = numbers[:2]

    def prepare(self, bodies: Any, step: float) -> None:
        self._indices = (self.index_a, self.index_b) if self.entity_b else (self.index_b, self.index_a)
        self._step, self._moved = step, 0.0
        a, b = (bodies.inverse_masses[3 * index + 2] for index in self._indices)
        inverse = b + a * self.ratio * self.ratio
        self._mass = 1 / inverse if inverse > 0 else 0.0

    def warm_start(self, bodies: Any) -> None:
        self._turn(bodies, self.twist)

    def solve(self, bodies: Any, use_bias: bool) -> None:
        if not use_bias:
            moved = self._geared(bodies.moves)
            self.lead, self._moved = self.lead + moved - self._moved, moved
        before, self.twist = self.twist, self._wanted(self._geared(bodies.velocities), use_bias)
        self._turn(bodies, self.twist - before)

    def _wanted(self, speed: float, use_bias: bool) -> float:
        if use_bias:
            return (1 - SOFTNESS) * (self.twist - self._mass * (speed + STIFFNESS * self.lead / self._step))
        return self.twist - self._mass * speed

    def _geared(self, numbers: Any) -> float:
        a, b = self._indices
        return float(numbers[3 * b + 2] - self.ratio * numbers[3 * a + 2])

    def _turn(self, bodies: Any, twist: float) -> None:
        a, b = self._indices
        bodies.apply_impulse(a, 0.0, 0.0, -self.ratio * twist)
        bodies.apply_impulse(b, 0.0, 0.0, twist)


class Ratchet(Gear):
    """Its `lead` counts from the last `tooth` that it passed, and may only have that one's sign."""

    tooth = 1.0

    def _wanted(self, speed: float, use_bias: bool) -> float:
        way = copysign(1.0, self.tooth)
        if self.lead * way > 0:
            self.lead %= self.tooth
            twist = self.twist - self._mass * (speed + self.lead / self._step)
        else:
            twist = super()._wanted(speed, use_bias)
        return twist if twist * way > 0 else 0.0
