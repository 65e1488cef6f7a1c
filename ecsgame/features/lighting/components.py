"""What gives light."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated

from annotated_types import Ge, Le

from ecsgame.core.kinds import Color, Mask, NonNegative, Point, Proportion


@dataclass
class Light:
    """Shines from the Position, plus `offset`, and fades out at `radius` pixels. The Hud is not lit.

    `intensity` multiplies its `color`. A `spread` below 360 degrees makes it a cone, which points `angle`
    degrees clockwise from up. The cone and the offset turn with the Rotation.

    With `shadows`, it is blocked by each collider that has a category in `mask`, other than sensors and
    those that it is inside. `softness` blurs the edges of its shadows and of its cone.
    """

    radius: NonNegative = 200.0
    _: KW_ONLY
    color: Color = "white"
    intensity: NonNegative = 1.0
    spread: Annotated[float, Ge(0), Le(360)] = 360.0
    angle: float = 0.0
    offset: Point = (0, 0)
    shadows: bool = False
    softness: Proportion = 0.5
    mask: Mask = 0xFFFFFFFF


@dataclass
class Ambient:
    """The `color` of the light that is everywhere. Without one it is white. The newest is used."""

    color: Color = "black"
