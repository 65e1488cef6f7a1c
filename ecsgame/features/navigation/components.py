"""Entities that find their own way: aiming, chasing and patrolling."""

from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Literal

import cython

from ecsgame.core.exclusive import Exclusive
from ecsgame.core.kinds import Duration, EntityId, NonNegative, Point, Positive, TagName
from ecsgame.core.naming import name_of
from ecsgame.errors import require_choice
from ecsgame.features.steering.components import Axes

if TYPE_CHECKING:
    from typing import final as no_gc  # pyright loses a class's type under Cython's
else:
    from cython import no_gc

Preference = Literal["nearest", "oldest", "newest", "weakest", "strongest"]


@no_gc
@cython.cclass
@dataclass
class Aim(Exclusive):
    """Turns the entity toward another with the tag `target`, or with no tag, toward the pointer.

    It turns at most `turn_rate` degrees a second, and ignores what is over `range` pixels away. `prefer`
    picks among the rest, where strength is the points of Health. `front` is the way that the unturned entity
    points, in degrees clockwise from up. `entity` is the target, and `direction` the unit vector to it.
    That is zero, and the entity is left alone, if there is none or it is at the same place.
    """

    target: TagName | None = None
    if not cython.compiled:
        _: KW_ONLY
    turn_rate: NonNegative | None = None
    range: Positive | None = None
    prefer: Preference = "nearest"
    front: float = 0.0
    direction: Point = field(default=(0, 0), init=False)
    entity: EntityId | None = field(default=None, init=False)

    def __cinit__(self, target: object = None, **options: object) -> None:
        """Keeps the options keyword-only when compiled, where KW_ONLY is not understood."""

    def __post_init__(self) -> None:
        if callable(self.target):
            self.target = name_of(self.target)


@no_gc
@cython.cclass
@dataclass
class Chase:
    """Sets the Velocity toward the nearest other entity with the tag `target`, or with no tag, the pointer.

    It moves at `speed` pixels a second along `axes`, and stops within `distance` pixels of the target, or
    when there is none within `range`. `acceleration` limits how fast its velocity changes, in pixels a
    second each second. Chasers with a `separation` keep their centres about that many pixels apart.
    With `pathfind` it goes round static colliders, and waits while there is no way.

    With a `turn_rate`, in degrees a second, it is a missile, which curves and never stops; with a rate of 0
    it is aimed once. `flip` mirrors the Sprite while it heads left.
    """

    target: TagName | None = None
    if not cython.compiled:
        _: KW_ONLY
    speed: NonNegative = 100.0
    acceleration: Positive | None = None
    turn_rate: NonNegative | None = None
    range: Positive | None = None
    distance: NonNegative = 0.0
    separation: NonNegative = 0.0
    pathfind: bool = False
    axes: Axes = "both"
    flip: bool = False
    # `speed` as it was on the last tick, so that lowering it is not taken for a blow.
    last_speed: float = field(default=0.0, init=False, repr=False, compare=False)

    def __cinit__(self, target: object = None, **options: object) -> None:
        """Keeps the options keyword-only when compiled, where KW_ONLY is not understood."""

    def __post_init__(self) -> None:
        if callable(self.target):
            self.target = name_of(self.target)


@no_gc
@cython.cclass
@dataclass
class Patrol(Exclusive):
    """Sets the Velocity along `axes` to go through the points of `path` at `speed` pixels a second.

    The points are relative to where the entity starts, which is the first stop. After the last, `mode` takes
    it "back_and_forth", round in a "loop", or stops it there "once". It rests for `wait` at each end, or at
    each point of a loop. `flip` mirrors the Sprite while it heads left.
    """

    path: tuple[Point, ...] = ()
    if not cython.compiled:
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

    def __cinit__(self, path: object = None, **options: object) -> None:
        """Keeps the options keyword-only when compiled, where KW_ONLY is not understood."""

    def __post_init__(self) -> None:
        require_choice("Patrol mode", self.mode, ("back_and_forth", "loop", "once"))
