"""What an entity touches, and how it is pushed."""

from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING

import cython

from ecsgame.core.kinds import Mask, NonNegative, Positive
from ecsgame.core.watched import Watched
from ecsgame.geometry.shapes import Shape

if TYPE_CHECKING:
    from typing import final as no_gc
else:
    from cython import no_gc

if not cython.compiled:
    from ecsgame.core.columns import BODY, COLLIDER


@no_gc
@cython.cclass
@dataclass
class Collider(Watched):
    """A solid `shape`. Alone it is an obstacle, which nothing pushes; with a Body it is pushed.

    `category` says what this is. It is pushed by whatever has a category in its `collision` mask, and
    reported with whatever shares a bit of its `contact` mask. A `sensor` is reported but never pushes or
    is pushed. A `one_way` collider is solid only from above. `restitution` is the share of speed that a
    bounce keeps, and the greater of two counts. `friction` mixes as the geometric mean, so 0 always slides.
    With a `surface_speed`, in pixels a second, its surface runs clockwise round it like a conveyor belt.
    """

    _KIND = COLLIDER

    shape: Shape
    if not cython.compiled:
        _: KW_ONLY
    category: Mask = 1
    collision: Mask = 0xFFFFFFFF
    contact: Mask = 0
    sensor: bool = False
    one_way: bool = False
    restitution: NonNegative = 0.0
    friction: NonNegative = 0.6
    surface_speed: float = 0.0

    def __cinit__(self, shape: object = None, **options: object) -> None:
        """Keeps the options keyword-only when compiled, where KW_ONLY is not understood."""


@cython.cclass
@dataclass(kw_only=True)
class Body(Watched):
    """Makes the entity fall and be pushed. A Velocity and a Rotation are added if they are missing.

    `mass` is in any unit; a `density`, in mass a square pixel, replaces it. `inertia`, in mass times square
    pixels, follows from the shape unless it is given. `gravity_scale` multiplies the world's gravity.
    `damping` and `spin_damping` are rates a second, like that of Drag: at 1, a second leaves 37% of the
    speed. With `fixed_rotation` no contact turns it.

    `asleep` tells whether it is being skipped, and `rest` for how many seconds it has been nearly still.
    `force_x`, `force_y` and `torque` hold what has been applied for the next tick.
    """

    _KIND = BODY

    mass: Positive = 1.0
    density: Positive | None = None
    inertia: Positive | None = None
    gravity_scale: float = 1.0
    damping: NonNegative = 0.0
    spin_damping: NonNegative = 0.0
    fixed_rotation: bool = False
    asleep: bool = field(default=False, init=False, repr=False)
    rest: float = field(default=0.0, init=False, repr=False)
    force_x: float = field(default=0.0, init=False, repr=False)
    force_y: float = field(default=0.0, init=False, repr=False)
    torque: float = field(default=0.0, init=False, repr=False)
