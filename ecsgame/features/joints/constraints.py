# cython: infer_types=True
"""What the solver keeps of each joint. Angles are in radians, and impulses are those of one sub-step."""

from math import inf, pi
from typing import Any

import cython

from ecsgame.features.physics.joints import Joint, Joints

if not cython.compiled:
    from math import sqrt

    from ecsgame.features.physics.rows import BodyRow

# Stands for a limit that is not there. Infinity would give no number when multiplied by a mass of 0.
FAR = 1e100
# How many numbers `save` gives. It is part of the format of snapshot files.
SAVED = 17


class Axis:
    """One way in which two bodies can move against each other, with its spring, motor and limits.

    The spring is slack from `rest_low` to `rest_high`. Equal limits lock it. `spring`, `motor`, `low` and
    `high` are their impulses.
    """

    def __init__(self) -> None:
        self.spring = self.motor = self.low = self.high = 0.0
        self.set_up(None, None, None, None, 0.0, 1.0)

    def set_up(
        self, limits: Any, speed: Any, strength: Any, frequency: Any, damping: float, unit: float
    ) -> None:
        """`unit` is what the limits and the speed are multiplied by."""
        self.limited = limits is not None
        self.lower: float = min(max(limits[0] * unit, -FAR), FAR) if self.limited else -FAR
        self.upper: float = min(max(limits[1] * unit, -FAR), FAR) if self.limited else FAR
        self.speed: float = 0.0 if speed is None else speed * unit
        self.strength: float = 0.0 if speed is None else inf if strength is None else strength
        self.omega: float = 0.0 if frequency is None else 2 * pi * frequency
        self.damping = damping
        self.rest_low = self.rest_high = 0.0
        if not self.limited:
            self.low = self.high = 0.0
        elif self.lower == self.upper:
            self.low, self.high = self.low + self.high, 0.0
        if self.strength == 0:
            self.motor = 0.0
        if self.omega == 0:
            self.spring = 0.0


class Constraint(Joint):
    """A joint whose first body is the ground if `entity_b` is 0. It follows a component, whose fields it
    last saw as `seen`.

    Each anchor is in its body's own frame. `point` is the impulse that holds two anchors together, and `sum`
    adds up all of its impulses on the second body over the last tick.
    """

    def __init__(self, key: Any, component: Any, joints: Joints, broken: list[Any]) -> None:
        first, second = component.bodies
        Joint.__init__(self, key, first or second, second if first else 0, bool(component.collide))
        self.ended = True
        self.component = component
        self.fields: dict[str, Any] = vars(component)
        self.seen: dict[str, Any] = {}
        self.broken = broken
        self.along, self.across, self.turning = Axis(), Axis(), Axis()
        self.first_x, self.first_y, self.second_x, self.second_y = component.frame[:4]
        self.axis_x, self.axis_y, self.reference = component.frame[4:]
        self.most_force = self.most_torque = inf
        self.point_x = self.point_y = self.sum_x = self.sum_y = self.sum_torque = self.dt = 0.0

    def save(self) -> list[float]:
        axis: Axis
        numbers = [self.point_x, self.point_y, self.sum_x, self.sum_y, self.sum_torque]
        for axis in (self.along, self.across, self.turning):
            numbers += [axis.spring, axis.motor, axis.low, axis.high]
        return numbers

    def load(self, numbers: Any) -> None:
        axis: Axis
        self.point_x, self.point_y, self.sum_x, self.sum_y, self.sum_torque, *rest = numbers
        for axis in (self.along, self.across, self.turning):
            axis.spring, axis.motor, axis.low, axis.high, *rest = rest

    def tension(self, body: BodyRow) -> float:
        first: cython.bint = body.entity == self.entity_a and self.entity_b != 0
        x = (self.first_x if first else self.second_x) - body.centre_x
        y = (self.first_y if first else self.second_y) - body.centre_y
        return sqrt((self.sum_x * self.sum_x + self.sum_y * self.sum_y) * (x * x + y * y)) / self.dt


def has_rows(joints: Joints, constraint: Constraint) -> bool:
    """Whether physics knows of both its bodies yet."""
    rows = joints.bodies.by_entity
    return constraint.entity_a in rows and (not constraint.entity_b or constraint.entity_b in rows)


def to_wake(joints: Joints) -> list[int]:
    """The list of the entities that the next tick wakes."""
    return joints.to_wake


def joining(constraints: dict[Any, Any], entities: dict[Any, Any]) -> list[Any]:
    """Those with a body among the entities."""
    constraint: Constraint
    found = []
    for constraint in constraints.values():
        if constraint.entity_a in entities or constraint.entity_b in entities:
            found.append(constraint)
    return found


def unsolved(constraints: dict[Any, Any]) -> list[Any]:
    constraint: Constraint
    found = []
    for constraint in constraints.values():
        if constraint.ended:
            found.append(constraint)
    return found
