"""Every public name of the `ecsgame` package."""

from ecsgame import components
from ecsgame.components import *  # noqa: F403
from ecsgame.components.exclusive import COMPILED
from ecsgame.errors import EcsGameError
from ecsgame.geometry.shapes import Box, Circle, Polygon, Segment

__all__ = [
    "COMPILED",
    "Box",
    "Circle",
    "EcsGameError",
    "Polygon",
    "Segment",
]
__all__ += components.__all__
