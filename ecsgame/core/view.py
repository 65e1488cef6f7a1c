"""The part of the world that is on screen."""

from dataclasses import dataclass


@dataclass
class View:
    """`width` by `height` screen pixels, whose top-left corner shows the world at (`left`, `top`)."""

    width: float
    height: float
    left: float = 0.0
    top: float = 0.0
    zoom: float = 1.0

    def to_world(self, x: float, y: float) -> tuple[float, float]:
        return self.left + x / self.zoom, self.top + y / self.zoom

    def to_screen(self, x: float, y: float) -> tuple[float, float]:
        return (x - self.left) * self.zoom, (y - self.top) * self.zoom
