"""The part of the world that is on screen."""

from dataclasses import dataclass
from math import radians

from ecsgame.maths import cos, sin


@dataclass
class View:
    """`width` by `height` screen pixels, whose top-left corner shows the world at (`left`, `top`).

    That corner is at (`x`, `y`) on the screen. The view is then turned clockwise by `angle` about its middle,
    so the world seems to turn the other way.
    """

    width: float
    height: float
    left: float = 0.0
    top: float = 0.0
    zoom: float = 1.0
    angle: float = 0.0
    x: float = 0.0
    y: float = 0.0

    def to_world(self, x: float, y: float) -> tuple[float, float]:
        x, y = self._turned(x - self.x, y - self.y, self.angle)
        return self.left + x / self.zoom, self.top + y / self.zoom

    def to_screen(self, x: float, y: float) -> tuple[float, float]:
        x, y = self._turned((x - self.left) * self.zoom, (y - self.top) * self.zoom, -self.angle)
        return self.x + x, self.y + y

    def covers(self, x: float, y: float) -> bool:
        """Whether this point of the screen is within it."""
        return 0 <= x - self.x <= self.width and 0 <= y - self.y <= self.height

    def _turned(self, x: float, y: float, angle: float) -> tuple[float, float]:
        if not angle:
            return x, y
        cosine, sine = cos(radians(angle)), sin(radians(angle))
        x, y = x - self.width / 2, y - self.height / 2
        return self.width / 2 + cosine * x - sine * y, self.height / 2 + sine * x + cosine * y
