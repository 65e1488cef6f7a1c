"""Moving an entity by the player's hand."""

from dataclasses import KW_ONLY, dataclass
from typing import Literal

from ecsgame.core.kinds import InputName, NonNegative, Positive

Axes = Literal["x", "y", "both"]


@dataclass(kw_only=True)
class FollowPointer:
    """Puts the entity at the pointer along `axes`, whenever the pointer is anywhere.

    An entity that also has Steering is moved only on the ticks when the pointer moves.
    """

    axes: Axes = "both"


@dataclass
class Steering:
    """Sets the Velocity along `axes` from the inputs `left`, `right`, `up` and `down`.

    `speed` is in pixels a second, diagonals included. With an `acceleration` it builds up and dies away.
    A Character is steered only sideways while gravity pulls it.
    """

    speed: NonNegative = 200.0
    _: KW_ONLY
    axes: Axes = "both"
    acceleration: Positive | None = None
    left: InputName = "left"
    right: InputName = "right"
    up: InputName = "up"
    down: InputName = "down"


@dataclass
class Thrust:
    """Flies the entity like a rocket, whose nose points up when it is not turned.

    The inputs `left` and `right` turn it `turn_rate` degrees a second. `forward` speeds it up by
    `acceleration` pixels a second each second, and `backward`, if given, does the reverse.
    """

    acceleration: NonNegative = 300.0
    _: KW_ONLY
    turn_rate: NonNegative = 240.0
    left: InputName = "left"
    right: InputName = "right"
    forward: InputName = "up"
    backward: InputName | None = None
