"""Things that happen after a while."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from typing import Any

from ecsgame.core.exclusive import Exclusive
from ecsgame.core.kinds import Count, Duration, EventName, InputName, Interval, Point, PrefabName
from ecsgame.core.naming import storable


@dataclass
class Timer(Exclusive):
    """Emits `event` (or else "timer") about its entity after `duration`, and again each time if `repeat`.

    It stands still while `paused`. `elapsed` counts the ticks of the current period, and `fired` the firings.
    """

    duration: Duration
    _: KW_ONLY
    repeat: bool = False
    event: EventName | None = None
    paused: bool = False
    elapsed: int | Fraction = field(default=0, init=False)
    fired: int = field(default=0, init=False)

    @property
    def finished(self) -> bool:
        return self.fired > 0 and not self.repeat

    def reset(self) -> None:
        """Starts again from zero."""
        self.elapsed = self.fired = 0


@dataclass
class Spawner(Exclusive):
    """Spawns `prefab` after `every` interval, which is worked out again at each firing or reset.

    The prefab's Position is relative to the spawner's plus `offset`. Each firing spawns `burst` entities,
    whose velocities fan out over `spread` degrees. The spawner's Rotation turns the offset and the fan.
    It stops after `limit` entities in all, and stands still while `paused`. With a `trigger`, it fires only
    while that input is held, and if it `needs_target`, only while the entity's Aim has one. Either way it
    fires at once if it has rested for an interval. `let` replaces the prefab's own, which tells a shot whose
    it is.
    """

    prefab: PrefabName | Callable[[], Iterable[Any]]
    every: Interval
    _: KW_ONLY
    offset: Point = (0, 0)
    limit: Count | None = None
    burst: Count = 1
    spread: float = 0.0
    trigger: InputName | None = None
    needs_target: bool = False
    let: dict[str, Any] | None = None
    paused: bool = False
    spawned: int = field(default=0, init=False)
    # Ticks until the next firing; None until the interval has been worked out.
    wait: int | Fraction | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        self.prefab = storable(self.prefab)

    def reset(self) -> None:
        """Starts a whole new interval."""
        self.wait = None
