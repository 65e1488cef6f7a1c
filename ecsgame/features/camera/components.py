"""Which part of the world is on screen."""

from dataclasses import dataclass, field
from typing import Literal

from ecsgame.core.exclusive import Exclusive
from ecsgame.core.kinds import NonNegative, Point, Positive, Proportion, TagName
from ecsgame.core.naming import name_of
from ecsgame.core.view import View

# Left, top, right and bottom.
Area = tuple[float, float, float, float]


@dataclass(kw_only=True)
class Camera(Exclusive):
    """Centres the view on the first entity with the tag `follow`, or else on its own entity, plus `offset`.

    The view stays put while its target is within a `dead_zone` of that width and height about its centre.
    `smoothing` is the seconds that it takes to close about two thirds of the gap. `zoom` magnifies.
    `angle` turns the camera clockwise, and if it `turns`, so does its target's Rotation.

    It shows nothing beyond `limits`: left, top, right and bottom; or "world", which is the area of the level
    or else the world's size; or "none". With `fit`, it frames every entity with the tag, that many pixels
    clear of the edge, and `zoom` is the nearest that it comes. With a `room` of that width and height, it
    looks at the middle of the room that its target is in.

    A camera with a `viewport` (left, top, width and height, as shares of the screen) draws there. Of those
    with none, the newest is used.
    """

    follow: TagName | None = None
    offset: Point = (0, 0)
    dead_zone: tuple[NonNegative, NonNegative] = (0, 0)
    smoothing: NonNegative = 0.0
    zoom: Positive = 1.0
    limits: Literal["world", "none"] | Area = "world"
    angle: float = 0.0
    turns: bool = False
    fit: NonNegative | None = None
    room: tuple[Positive, Positive] | None = None
    viewport: tuple[Proportion, Proportion, Proportion, Proportion] | None = None
    # The point of the world that is in the middle of the view. None until there is something to look at.
    center: Point | None = field(default=None, init=False)
    # What it last showed, without any shake.
    view: View | None = field(default=None, init=False, repr=False)
    # The area of the map that it has taken for the level, which stays so when the camera zooms out.
    level: Area | None = field(default=None, init=False, repr=False)

    def __post_init__(self) -> None:
        self.follow = name_of(self.follow)

    def reset(self) -> None:
        """Jumps to the target on the next tick instead of gliding there."""
        self.center = self.view = None
