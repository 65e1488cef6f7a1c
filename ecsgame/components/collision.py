"""What an entity touches, and how it is pushed."""

from dataclasses import KW_ONLY, dataclass

import cython

from ecsgame.components.exclusive import Exclusive
from ecsgame.components.kinds import Mask, NonNegative, Positive
from ecsgame.geometry.shapes import Shape


@cython.cclass
@dataclass
class Collider:
    """A solid shape. Alone it is an obstacle; with a Body it is pushed."""

    shape: Shape
    if not cython.compiled:
        _: KW_ONLY
    category: Mask = 1
    collision: Mask = 0xFFFFFFFF
    contact: Mask = 0
    sensor: bool = False
    restitution: NonNegative = 0.0
    friction: NonNegative = 0.6

    def __cinit__(self, shape: object = None, **options: object) -> None:
        """Keeps the options keyword-only when compiled, where KW_ONLY is not understood."""


@cython.cclass
@dataclass(kw_only=True)
class Body(Exclusive):
    """Makes the entity fall and be pushed."""

    mass: Positive | None = None
    fixed_rotation: bool = False
