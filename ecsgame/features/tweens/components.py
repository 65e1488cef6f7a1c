"""Values that change smoothly over time."""

from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import cython

from ecsgame.core.exclusive import Exclusive
from ecsgame.core.kinds import Count, Duration, EventName, Point
from ecsgame.errors import InvalidValueError, require_choice
from ecsgame.features.tweens.easing import EASES, Ease


class Tracked(Exclusive):
    """`_track` is the system's cache. It is no field, so snapshots and copies leave it out."""

    if not cython.compiled:
        __slots__ = ("_track",)
        _track: Any

        def __new__(cls, *values: Any, **named: Any) -> Any:
            blank = object.__new__(cls)
            blank._track = None
            return blank


@cython.cclass
@dataclass
class Tween(Tracked):
    """Takes the value at `path`, such as "Sprite.alpha", `to` a goal or `by` an amount, over `duration`.

    The value is a number, a pair or a colour. The tween waits for `delay`, sets out from `start` or else from
    the value as it then is, and follows the curve `ease`. With `yoyo` it comes back again in as long.
    `repeat` is how many more times it plays, or true for ever. At the end it is removed, emits `event` and,
    with `despawn`, despawns its entity. `elapsed` counts its ticks, the delay included.
    """

    path: str
    if not cython.compiled:
        _: KW_ONLY
    to: Any = None
    by: float | Point | None = None
    start: Any = None
    duration: Duration = 1
    ease: Ease = "linear"
    delay: Duration = 0
    repeat: bool | Count = False
    yoyo: bool = False
    event: EventName | None = None
    despawn: bool = False
    elapsed: int = field(default=0, init=False)
    # Where it set out from and is bound for, and the value as it last left it. Empty during the delay.
    origin: tuple[float, ...] = field(default=(), init=False, repr=False)
    goal: tuple[float, ...] = field(default=(), init=False, repr=False)
    written: tuple[float, ...] = field(default=(), init=False, repr=False)

    def __cinit__(self, path: object = None, **options: object) -> None:
        """Keeps the options keyword-only when compiled, where KW_ONLY is not understood."""

    def __post_init__(self) -> None:
        require_choice("ease", self.ease, EASES)
        if (self.to is None) == (self.by is None):
            raise InvalidValueError(f"the tween of {self.path} needs either `to` or `by`, and not both.")


@dataclass
class Tweens(Exclusive):
    """Runs several tweens at once. Each of `items` has the fields of a Tween, and leaves when it ends."""

    items: list[Tween] = field(default_factory=list)
