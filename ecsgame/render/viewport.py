"""Where a picture of one size lies in a window of another."""

from math import floor
from typing import NamedTuple

from ecsgame.core.kinds import Point


class Viewport(NamedTuple):
    """The picture's top left in the window, and the window's pixels to one of the picture's."""

    left: int
    top: int
    scale: float

    def to_picture(self, x: float, y: float) -> Point:
        return (x - self.left) / self.scale, (y - self.top) / self.scale


def letterbox(picture: Point, window: Point, whole_pixels: bool = False) -> Viewport:
    """The largest centred fit. With `whole_pixels`, a scale above 2 is rounded down so that all are alike."""
    scale = min(max(window[0], 1) / picture[0], max(window[1], 1) / picture[1])
    if whole_pixels and scale > 2:
        scale = floor(scale)
    left, top = (int(room - round(side * scale)) // 2 for room, side in zip(window, picture, strict=True))
    return Viewport(left, top, scale)


def opening_scale(picture: Point, screen: Point, density: float, whole_pixels: bool = False) -> float:
    """The scale at which a window opens: the display's `density`, unless that is too large for the screen.

    Small pixel art is enlarged to about two thirds of the screen.
    """
    filling = min(screen[0] / picture[0], screen[1] / picture[1])
    if whole_pixels and filling * 0.7 >= 2:
        return floor(filling * 0.7)
    # A tenth is left for the title bar and the task bar.
    return min(density, filling * 0.9)
