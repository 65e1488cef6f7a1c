"""What speeds an entity up, slows it down and holds it back."""

from dataclasses import KW_ONLY, dataclass

from ecsgame.components.kinds import InputName, NonNegative
from ecsgame.errors import InvalidValueError


@dataclass(kw_only=True)
class SpeedLimit:
    """Keeps the speed from `minimum` to `maximum` pixels a second, in the same direction.

    Make them equal for a constant speed. An entity at rest has no direction, and stays at rest.
    """

    minimum: NonNegative = 0.0
    maximum: NonNegative | None = None

    def __post_init__(self) -> None:
        if self.maximum is not None and self.maximum < self.minimum:
            raise InvalidValueError(
                f"a SpeedLimit's maximum, {self.maximum:g}, is below its minimum, {self.minimum:g}."
            )


@dataclass
class Drag:
    """Slows the Velocity. A `rate` of 1 leaves 37% of it after a second, and 2 does so in half the time."""

    rate: NonNegative = 1.0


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
