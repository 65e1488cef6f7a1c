"""What is drawn over what, and how each entity follows the camera."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal

import cython

from ecsgame.core.exclusive import Exclusive
from ecsgame.errors import require_choice

if TYPE_CHECKING:
    from typing import final as no_gc  # pyright loses a class's type under Cython's
else:
    from cython import no_gc


@cython.cclass
@dataclass
class Layer(Exclusive):
    """A higher `z` is drawn on top; without a Layer it is 0. Among equals, the later spawned is on top.

    With `sort = "y"`, it is over the others of its `z`, and among those that are sorted too, the one whose
    feet are lower on screen is in front.
    """

    z: float = 0.0
    sort: Literal["y"] | None = None
    # Orders entities of equal z. 0 stands for the entity's id.
    sequence: int = field(default=0, init=False, repr=False)
    # The entity with which it is sorted by y, as a hat is with its wearer. 0 for none.
    anchor: int = field(default=0, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.sort is not None:
            require_choice("Layer sort", self.sort, ("y",))


@no_gc
@cython.cclass
@dataclass
class Parallax:
    """How much of the camera's movement shows along `x` and `y`: 1 as usual, less for what is far away."""

    x: float = 1.0
    y: float = 1.0


@dataclass(frozen=True)
class Hud:
    """Fixes the entity to the screen, above everything else, wherever the camera is."""


def drawn_with(world: Any, entity: int) -> list[Any]:
    """The components that have another entity drawn at this one's depth, and through the same camera."""
    found: list[Any] = [world.try_get(entity, kind) for kind in (Layer, Hud, Parallax)]
    return [replace(component) for component in found if component]
