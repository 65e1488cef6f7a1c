"""What is drawn over what, and how each entity follows the camera."""

from dataclasses import dataclass, field

import cython

from ecsgame.core.exclusive import Exclusive


@cython.cclass
@dataclass
class Layer(Exclusive):
    """A higher `z` is drawn on top; without a Layer it is 0. Among equals, the later spawned is on top."""

    z: float = 0.0
    # Orders entities of equal z. 0 stands for the entity's id.
    sequence: int = field(default=0, init=False, repr=False)


@cython.no_gc
@cython.cclass
@dataclass
class Parallax:
    """How much of the camera's movement shows along `x` and `y`: 1 as usual, less for what is far away."""

    x: float = 1.0
    y: float = 1.0


@dataclass(frozen=True)
class Hud:
    """Fixes the entity to the screen, above everything else, wherever the camera is."""
