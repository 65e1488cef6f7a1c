"""What happens at the edges of the world."""

from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Literal, get_args

import cython

from ecsgame.core.kinds import NonNegative
from ecsgame.errors import require_choice

if TYPE_CHECKING:
    from typing import final as no_gc  # pyright loses a class's type under Cython's
else:
    from cython import no_gc

BoundsMode = Literal["bounce", "clamp", "wrap", "despawn", "open"]
MODES = get_args(BoundsMode)
# Each edge, and the way out through it.
SIDES = (("left", -1, 0), ("right", 1, 0), ("top", 0, -1), ("bottom", 0, 1))


@no_gc
@cython.cclass
@dataclass
class Bounds:
    """Acts when the entity's collider, or else its centre, reaches an edge of the world.

    `mode` is "bounce" (put back and headed inward), "clamp" (put back and stopped), "wrap" (enters from
    the other side), "despawn" or "open" (nothing). `left`, `top`, `right` and `bottom` set one edge's mode.
    Wrapping and despawning wait until the entity is wholly outside and not heading in.
    `margin` moves the edges outward by that many pixels.
    """

    mode: BoundsMode = "bounce"
    if not cython.compiled:
        _: KW_ONLY
    left: BoundsMode | None = None
    top: BoundsMode | None = None
    right: BoundsMode | None = None
    bottom: BoundsMode | None = None
    margin: NonNegative = 0.0

    def __cinit__(self, mode: object = None, **options: object) -> None:
        """Keeps the options keyword-only when compiled, where KW_ONLY is not understood."""

    def __post_init__(self) -> None:
        require_choice("Bounds mode", self.mode, MODES)
        for mode in (self.left, self.top, self.right, self.bottom):
            if mode is not None:
                require_choice("Bounds mode", mode, MODES)
