"""Entities that walk: stopped by what is solid, but never knocked about."""

from dataclasses import KW_ONLY, dataclass, field
from typing import Annotated, Literal

import cython
from annotated_types import Ge, Lt

from ecsgame.core.exclusive import Exclusive
from ecsgame.core.kinds import Count, Duration, EntityId, InputName, NonNegative, Positive, Proportion

Incline = Annotated[float, Ge(0), Lt(90)]


@cython.cclass
@dataclass(kw_only=True)
class Character(Exclusive):
    """Moves by its Velocity until its Collider meets something solid, and slides along that.

    With no gravity it is seen from above. Under gravity, which `gravity_scale` multiplies, it falls at up
    to `max_fall_speed` pixels a second, stands on slopes of up to `max_slope` degrees, walks over steps of
    up to `step_height` pixels, and rides what it stands on. It emits "land" with its `speed`, and "crushed"
    when it is squeezed `by` something and cannot get free. It shoves bodies with a force of up to `strength`,
    in mass times pixels a second each second, and weighs on those that it stands on with its `mass`.
    An entity that has a Body itself is moved as a body.

    `state` is "idle", "run", "jump" (rising) or "fall", and `facing` is -1 for left or 1 for right.
    `grounded` tells whether it stands, and `floor` on which entity. `wall` is -1 or 1 while it pushes
    against a wall on that side, and otherwise 0.
    """

    gravity_scale: float = 1.0
    max_fall_speed: Positive = 1200.0
    max_slope: Incline = 50.0
    step_height: NonNegative = 4.0
    strength: NonNegative = 20000.0
    mass: NonNegative = 1.0
    state: Literal["idle", "run", "jump", "fall"] = field(default="idle", init=False)
    facing: int = field(default=1, init=False)
    grounded: bool = field(default=False, init=False)
    floor: EntityId | None = field(default=None, init=False)
    wall: int = field(default=0, init=False)
    # Where its floor was in the last tick. In the air, where it was itself.
    floor_x: float = field(default=0.0, init=False, repr=False)
    floor_y: float = field(default=0.0, init=False, repr=False)
    floor_angle: float = field(default=0.0, init=False, repr=False)
    # How far its feet were from its Position in the last tick.
    feet: float = field(default=0.0, init=False, repr=False)
    # The velocity of the last floor, which a jump takes with it.
    carried_x: float = field(default=0.0, init=False, repr=False)
    carried_y: float = field(default=0.0, init=False, repr=False)
    dropping: bool = field(default=False, init=False, repr=False)
    crushed: bool = field(default=False, init=False, repr=False)

    def drop(self) -> None:
        """Falls through the floor on the next move, if that is one-way."""
        self.dropping = True


@dataclass
class Jumping(Exclusive):
    """Makes a Character jump `height` pixels when `input` is pressed, and emit "jump".

    Letting go early keeps the share `cut` of the upward speed, so a tap is a hop. A press still counts for
    `coyote` after walking off an edge, and for `buffer` before landing. `air_jumps` more are allowed in the
    air. Pressing `drop` falls through a one-way floor.
    """

    height: NonNegative = 100.0
    _: KW_ONLY
    input: InputName = "jump"
    drop: InputName | None = "down"
    cut: Proportion = 0.45
    coyote: Duration = 0.1
    buffer: Duration = 0.1
    air_jumps: Count = 0
    # For how many more ticks it may jump, and will if it may.
    able: int = field(default=0, init=False, repr=False)
    willing: int = field(default=0, init=False, repr=False)
    air_jumps_used: int = field(default=0, init=False, repr=False)
    # The upward speed of a jump that can still be cut short.
    rise: float = field(default=0.0, init=False, repr=False)
