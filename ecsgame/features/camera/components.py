"""Which part of the world is on screen."""

from dataclasses import dataclass, field
from typing import Literal

from ecsgame.core.exclusive import Exclusive
from ecsgame.core.kinds import NonNegative, Point, Positive, TagName


@dataclass(kw_only=True)
class Camera(Exclusive):
    """Centres the view on the first entity with the tag `follow`, or else on its own entity, plus `offset`.

    The view stays put while its target is within a `dead_zone` of that width and height about its centre.
    `smoothing` is the seconds that it takes to close about two thirds of the gap. `zoom` magnifies.
    It shows nothing beyond `limits`: left, top, right and bottom; or "world", which is the area of a Tilemap
    that is as wide or as high as the view, or else the world's size; or "none". The newest camera is used.
    """

    follow: TagName | None = None
    offset: Point = (0, 0)
    dead_zone: tuple[NonNegative, NonNegative] = (0, 0)
    smoothing: NonNegative = 0.0
    zoom: Positive = 1.0
    limits: Literal["world", "none"] | tuple[float, float, float, float] = "world"
    # The point of the world that is in the middle of the view. None until there is something to look at.
    center: Point | None = field(default=None, init=False)

    def reset(self) -> None:
        """Jumps to the target on the next tick instead of gliding there."""
        self.center = None
