"""Checks a joint's fields, and hands them to its constraint."""

from collections.abc import Callable
from functools import partial
from math import inf, pi
from typing import Any

from ecsgame.errors import InvalidValueError, brief
from ecsgame.features.joints import components
from ecsgame.features.joints.constraints import Constraint
from ecsgame.features.joints.gearing import Gear, Ratchet
from ecsgame.features.joints.kinds import Batched, Distances, Pins, Rails, Targets
from ecsgame.features.joints.placing import length_of, point_of

CONSTRAINTS: dict[type[Any], Callable[..., Constraint]] = {
    components.HingeJoint: partial(Batched, Pins),
    components.WeldJoint: partial(Batched, Pins),
    components.TargetJoint: partial(Batched, Targets),
    components.DistanceJoint: partial(Batched, Distances),
    components.SliderJoint: partial(Batched, Rails),
    components.WheelJoint: partial(Batched, Rails),
    components.GearJoint: Gear,
    components.RatchetJoint: Ratchet,
}
# Beyond this, the products that the solver forms could overflow.
LARGEST = 1e30
# These may be infinite, which is the same as None.
STRENGTHS = ("break_force", "break_torque", "max_force", "max_torque")
SIZES = ("frequency", "damping", "length", "min_length")
LOCKED = (0.0, 0.0)
DEGREE = pi / 180


def check(joint: components.Joint) -> None:
    fields = vars(joint)
    for names, least, most in (
        (STRENGTHS, 0, inf),
        (SIZES, 0, LARGEST),
        (["motor_speed"], -LARGEST, LARGEST),
    ):
        for name in names:
            if (value := fields.get(name)) is not None and not least <= value <= most:
                raise InvalidValueError(f"{name} is from {least:g} to {most:g}, not {brief(value)}")
    if not -LARGEST <= fields.get("ratio", 1) <= LARGEST:
        raise InvalidValueError(f"ratio is from {-LARGEST:g} to {LARGEST:g}, not {brief(fields['ratio'])}")
    if not 1 / LARGEST <= abs(fields.get("tooth", 1)) <= LARGEST:
        raise InvalidValueError(f"tooth is a number of degrees other than 0, not {brief(fields['tooth'])}")
    limits = fields.get("limits")
    if limits is not None and not (len(limits) == 2 and inf > limits[0] <= limits[1] > -inf):
        raise InvalidValueError(f"limits are the least and then the most, not {brief(limits)}")
    if (
        None not in (fields.get("length"), fields.get("min_length"))
        and fields["min_length"] > fields["length"]
    ):
        raise InvalidValueError("min_length is more than length")


def configure(constraint: Constraint, dt: float) -> None:
    joint, along, turning = constraint.component, constraint.along, constraint.turning
    check(joint)
    spring: tuple[Any, Any] = (getattr(joint, "frequency", None), getattr(joint, "damping", 0.0))
    rigid = LOCKED if spring[0] is None else None
    match joint:
        case components.GearJoint() if isinstance(constraint, Gear):
            constraint.ratio = float(joint.ratio)
        case components.RatchetJoint() if isinstance(constraint, Ratchet):
            constraint.tooth = joint.tooth * DEGREE
        case components.HingeJoint():
            turning.set_up(joint.limits, joint.motor_speed, joint.max_torque, *spring, DEGREE)
        case components.WeldJoint():
            turning.set_up(rigid, None, None, *spring, DEGREE)
            constraint.most_torque = inf if joint.break_torque is None else joint.break_torque
        case components.SliderJoint():
            along.set_up(joint.limits, joint.motor_speed, joint.max_force, *spring, 1.0)
            turning.set_up(LOCKED, None, None, None, 0.0, 1.0)
        case components.WheelJoint():
            along.set_up(rigid or joint.limits, None, None, *spring, 1.0)
            turning.set_up(None, joint.motor_speed, joint.max_torque, None, 0.0, DEGREE)
        case components.DistanceJoint():
            length = length_of(joint)
            # A rope's ends may pass through each other.
            least = length if joint.min_length is None else min(joint.min_length, length) or -inf
            along.set_up(rigid and (least, length), None, None, *spring, 1.0)
            along.rest_low, along.rest_high = least, length
        case components.TargetJoint():
            along.set_up(None, 0.0, joint.max_force, *spring, 1.0)
            target = joint.frame[:2] if joint.target is None else point_of("target", joint.target)
            constraint.first_x, constraint.first_y = target
    if isinstance(joint, components.SliderJoint | components.WheelJoint):
        constraint.across.set_up(LOCKED, None, None, None, 0.0, 1.0)
    constraint.most_force, constraint.dt = inf if joint.break_force is None else joint.break_force, dt
    constraint.seen = dict(constraint.fields)
