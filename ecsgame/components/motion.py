"""Where an entity is and how it moves."""

from dataclasses import dataclass

import cython

from ecsgame.components.exclusive import Exclusive


@cython.cclass
@dataclass
class Position(Exclusive):
    """The entity's centre, in pixels from the top left. `y` points down. Writing to it is a teleport."""

    x: float = 0.0
    y: float = 0.0


@cython.cclass
@dataclass
class Velocity(Exclusive):
    """Pixels a second."""

    x: float = 0.0
    y: float = 0.0


@cython.cclass
@dataclass
class Acceleration:
    """Pixels a second that are added to the Velocity each second."""

    x: float = 0.0
    y: float = 0.0


@cython.cclass
@dataclass
class Rotation(Exclusive):
    """`angle` is in degrees clockwise, and `spin` in degrees a second."""

    angle: float = 0.0
    spin: float = 0.0
