"""What is drawn over what."""

from dataclasses import dataclass, field

import cython

from ecsgame.components.exclusive import Exclusive


@cython.cclass
@dataclass
class Layer(Exclusive):
    """A higher `z` is drawn on top; without a Layer it is 0. Among equals, the later spawned is on top."""

    z: float = 0.0
    # Orders entities of equal z. 0 stands for the entity's id.
    sequence: int = field(default=0, init=False, repr=False)
