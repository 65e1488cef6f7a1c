"""Entities that find their own way: aiming, chasing and patrolling."""

from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from ecsgame.core.exclusive import Exclusive
from ecsgame.core.kinds import Duration, NonNegative, Point, Positive, TagName
from ecsgame.errors import require_choice
from ecsgame.features.steering.components import Axes


@dataclass
class Aim(Exclusive):
    """Turns the entity toward the nearest other with the tag `target`, or with no tag, toward the pointer.

    It turns at most `turn_rate` degrees a second, and ignores what is over `range` pixels away. `front` is
    the way that the unturned entity points, in degrees clockwise from up. `direction` is the unit vector to
    the target. It is zero, and the entity is left alone, if there is none or it is at the same place.
    """

    target: TagName | None = None
    _: KW_ONLY
    turn_rate: NonNegative | None = None
    range: Positive | None = None
    front: float = 0.0
    direction: Point = field(default=(0, 0), init=False)


@dataclass
class Chase:
    """Sets the Velocity toward the nearest other entity with the tag `target`, or with no tag, the pointer.

    It moves at `speed` pixels a second along `axes`, and stops within `distance` pixels of the target, or
    when there is none within `range`. With a `turn_rate`, in degrees a second, it is a missile, which curves
    and never stops; with a rate of 0 it is aimed once. `flip` mirrors the Sprite while it heads left.
    """

    target: TagName | None = None
    _: KW_ONLY
    speed: NonNegative = 100.0
    turn_rate: NonNegative | None = None
    range: Positive | None = None
    distance: NonNegative = 0.0
    axes: Axes = "both"
    flip: bool = False


@dataclass
class Patrol(Exclusive):
    """Sets the Velocity along `axes` to go through the points of `path` at `speed` pixels a second.

    The points are relative to where the entity starts, which is the first stop. After the last, `mode` takes
    it "back_and_forth", round in a "loop", or stops it there "once". It rests for `wait` at each end, or at
    each point of a loop. `flip` mirrors the Sprite while it heads left.
    """

    path: tuple[Point, ...] = ()
    _: KW_ONLY
    speed: NonNegative = 100.0
    mode: Literal["back_and_forth", "loop", "once"] = "back_and_forth"
    wait: Duration = 0
    axes: Axes = "both"
    flip: bool = False
    origin: Point | None = field(default=None, init=False)
    # How many stops it has reached, and how many more ticks it rests at this one.
    reached: int = field(default=0, init=False)
    resting: int = field(default=0, init=False)

    def __post_init__(self) -> None:
        require_choice("Patrol mode", self.mode, ("back_and_forth", "loop", "once"))
