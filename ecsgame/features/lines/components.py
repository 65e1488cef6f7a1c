"""Lines and trails."""

from dataclasses import KW_ONLY, dataclass, field

from ecsgame.core.exclusive import Exclusive
from ecsgame.core.kinds import Color, Duration, EntityId, NonNegative, Point, Proportion
from ecsgame.errors import InvalidValueError, require_choice
from ecsgame.render.frame import BLENDS, Blend


@dataclass
class Line:
    """Draws a line through `points`, which count from the Position and are turned by the Rotation.

    With `to`, it goes on to that entity, as a rope or a beam does. One that is `closed` goes back to its
    start. `alpha` and `blend` are as for a Sprite.
    """

    points: tuple[Point, ...] = ((0, 0),)
    _: KW_ONLY
    to: EntityId | None = None
    closed: bool = False
    color: Color = "white"
    thickness: NonNegative = 2.0
    alpha: Proportion = 1.0
    blend: Blend = "normal"

    def __post_init__(self) -> None:
        require_choice("Line blend", self.blend, BLENDS)


@dataclass(kw_only=True)
class Trail(Exclusive):
    """Draws the way that the entity has come in the last `lifetime`, from its Position plus `offset`.

    From head to tail it passes through `colors` and `widths`, and with `fade` it fades out. It starts afresh
    after a teleport. `blend` is as for a Sprite.
    """

    lifetime: Duration = 0.4
    colors: tuple[Color, ...] = ("white",)
    widths: tuple[NonNegative, ...] = (8, 0)
    fade: bool = True
    offset: Point = (0, 0)
    blend: Blend = "normal"
    # Where it was at the end of each tick, latest first.
    points: list[Point] = field(default_factory=list, init=False, repr=False)

    def __post_init__(self) -> None:
        require_choice("Trail blend", self.blend, BLENDS)
        if isinstance(self.colors, str):
            raise InvalidValueError(f"a Trail's colors are a list, as in [{self.colors!r}].")

    def reset(self) -> None:
        """Wipes it."""
        self.points = []
