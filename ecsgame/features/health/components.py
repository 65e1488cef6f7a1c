"""Entities that can be hurt."""

from dataclasses import KW_ONLY, dataclass, field

import cython

from ecsgame.core.exclusive import Exclusive
from ecsgame.core.kinds import Duration, NonNegative, Point


@cython.cclass
@dataclass
class Health(Exclusive):
    """The `points` that damage takes away. Healing stops at `maximum`, by default the points at the start.

    Each hit emits "damaged", and no other gets through for `invulnerability`; with `blink`, the entity
    flickers meanwhile. At zero points it emits "died" and is despawned, unless `despawn` is false.
    `protected` counts the ticks of invulnerability that are left.
    """

    points: NonNegative = 1.0
    if not cython.compiled:
        _: KW_ONLY
    maximum: NonNegative | None = None
    invulnerability: Duration = 0
    blink: bool = False
    despawn: bool = True
    protected: int = field(default=0, init=False)
    # Whether "died" has been emitted since it last had points.
    dead: bool = field(default=False, init=False, repr=False)
    # The true alpha of each drawing that blinking has dimmed, by the name of its component.
    dimmed: dict[str, float] = field(default_factory=dict, init=False, repr=False)

    def __cinit__(self, points: object = None, **options: object) -> None:
        """Keeps the options keyword-only when compiled, where KW_ONLY is not understood."""

    def __post_init__(self) -> None:
        if self.maximum is None:
            self.maximum = self.points


@dataclass
class Knockback(Exclusive):
    """Throws the entity at `velocity`, in pixels a second, slowing evenly to a stop over `duration`.

    Meanwhile its Steering, Chase and Patrol cannot resist. Then it is removed. `elapsed` counts its ticks.
    """

    velocity: Point = (0, 0)
    _: KW_ONLY
    duration: Duration = 0.25
    elapsed: int = field(default=0, init=False)
