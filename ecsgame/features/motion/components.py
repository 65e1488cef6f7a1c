"""What speeds an entity up, slows it down and holds it back."""

from dataclasses import dataclass

from ecsgame.core.kinds import NonNegative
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
