"""Sparks, smoke and the like: many small things that are only seen."""

from array import array
from dataclasses import dataclass, field
from typing import Any

from ecsgame.core.exclusive import Exclusive
from ecsgame.core.kinds import (
    Color,
    Count,
    Duration,
    EntityId,
    ImageName,
    InputName,
    NonNegative,
    Point,
    Proportion,
)
from ecsgame.core.pictures import as_image_name
from ecsgame.errors import InvalidValueError, require_choice
from ecsgame.render.frame import BLENDS, Blend

# `age` runs from 0 to 1, by `ageing` each tick. `scale` multiplies the size.
NUMBERS = ("x", "y", "speed_x", "speed_y", "angle", "spin", "age", "ageing", "scale")


@dataclass(kw_only=True)
class Emitter(Exclusive):
    """Gives off `burst` particles at once and then `rate` a second. They live on when the entity is gone.

    They start within an `area` of that width and height around the Position plus `offset`, and leave at
    `speed` pixels a second, within a fan of `spread` degrees about `angle` (clockwise from up). The entity's
    Rotation turns all of this. Each lasts for `lifetime`; its speed, lifetime and size are less by a random
    share of up to `variation`. `gravity`, in pixels a second each second, pulls them, and `drag` slows them
    as a Drag of that rate would.

    Over its life a particle passes through `colors` and `sizes` (its width in pixels), and with `fade` it
    fades out. It is a disc, or else a tinted `image` that turns up to `spin` degrees a second either way.
    `blend` and `pixel_art` are as for a Sprite: "add" makes sparks glow.

    It gives off nothing while `paused`, nor with a `trigger` unless that input is held. With `despawn`, its
    entity is despawned after the burst, which suits an explosion.
    """

    rate: NonNegative = 0.0
    burst: Count = 0
    speed: NonNegative = 120.0
    angle: float = 0.0
    spread: NonNegative = 360.0
    lifetime: Duration = 0.7
    variation: Proportion = 0.6
    offset: Point = (0, 0)
    area: tuple[NonNegative, NonNegative] = (0, 0)
    gravity: Point = (0, 0)
    drag: NonNegative = 0.0
    colors: tuple[Color, ...] = ("white",)
    sizes: tuple[NonNegative, ...] = (9, 2)
    fade: bool = True
    image: ImageName | None = None
    spin: float = 0.0
    blend: Blend = "normal"
    pixel_art: bool | None = None
    trigger: InputName | None = None
    paused: bool = False
    despawn: bool = False
    started: bool = field(default=False, init=False)
    # The part of a particle that is carried over to the next tick.
    owed: float = field(default=0.0, init=False, repr=False)
    # The entity that holds its Particles, while it has any.
    cloud: EntityId | None = field(default=None, init=False, repr=False)

    def __post_init__(self) -> None:
        self.image = as_image_name(self.image)
        require_choice("Emitter blend", self.blend, BLENDS)
        for name, stops in (("colors", self.colors), ("sizes", self.sizes)):
            if not isinstance(stops, tuple | list) or not stops:
                raise InvalidValueError(f"an Emitter's {name} are a list of at least one, not {stops!r}.")

    def reset(self) -> None:
        """Has the burst go off again."""
        self.started = False


@dataclass(kw_only=True)
class Particles(Exclusive):
    """The living particles of one Emitter, on an entity of their own. The fields are copied from it."""

    gravity: Point = (0, 0)
    drag: NonNegative = 0.0
    colors: tuple[Color, ...] = ()
    sizes: tuple[NonNegative, ...] = ()
    fade: bool = True
    image: ImageName | None = None
    blend: Blend = "normal"
    pixel_art: bool | None = None
    # An array of doubles: NUMBERS for each particle, oldest first.
    data: Any = field(default_factory=lambda: array("d"), repr=False)

    @property
    def count(self) -> int:
        return len(self.data) // len(NUMBERS)
